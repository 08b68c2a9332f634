// The page of `serve`. Each action is a step from one state to the next, taken in turn.

import { clarified, lint, renderDocument } from "./document.js";
import { carried, editItems } from "./editor.js";
import { $, announce, copy, counted, fill, h, holds, isCycle, keepingFocus, onKey, pointerUp, post, say, without } from "./parts.js";
import { renderProof } from "./proof.js";
import { MAX_READINGS, pick, renderSentence, summary } from "./sentence.js";
import { EMPTY, fromLink, keyOf, named, nameOf, remember, saidOf, salvaged, saying } from "./state.js";

const EXAMPLES = [
  "A guard stands at every gate.",
  "The server shall send each client a token.",
  "All the lamps are not lit.",
  "Archive unread letters and parcels.",
];
const MAX_FILE = 20e6;
const MARKUP = /<([a-z][a-z\d]*)\b[^<>]*>[^]{0,5000}?<\/\1>|<br\s*\/?>/i;

let state = EMPTY;
let shown = null; // the request for the sentence in view, with its `analysis` or its `refusal`
let file = null; // the one that was opened last, to read again with other settings
let queue = Promise.resolve();
let waiting = 0;
let journeys = 0; // through the history

/** `change` is called in turn, so it sees every earlier step. If it is refused, nothing changes. */
function step(change, options = {}) {
  const journey = journeys;
  waiting += 1;
  $("output").setAttribute("aria-busy", "true");
  queue = queue.then(async () => {
    try {
      say();
      announce();
      const [next, view] = await viewed(await change(state), options);
      await pointerUp();
      if (journey !== journeys) return;
      const fresh = view?.request !== shown?.request;
      [state, shown] = [next, view];
      remember(state, options);
      if (fresh && view?.refusal) announce(view.refusal);
      else if (fresh && view) announce(summary(view.analysis));
    } catch (error) {
      say(isCycle(error) ? "That order goes against those you pinned. Unpin one first." : error.message, "error");
    } finally {
      if (!--waiting) $("output").removeAttribute("aria-busy");
      render();
    }
  });
}

/** The state with the view of its open sentence. Pins that no longer fit go, unless just made. */
async function viewed(next, { pinning = false }) {
  if (next.open === null) return [next, null];
  const said = saidOf(next, next.open);
  const body = { ...said, readings: next.readings, svg: true, explain: true };
  const request = JSON.stringify(body);
  if (request === shown?.request) return [next, shown];
  try {
    const analysis = { items: [], outscopes: [], pairs: [], readings: [], choices: [], impossible: [], ...(await post("analyze", body)) };
    const refusal = analysis.abstained && `There is no answer: ${analysis.abstained}.`;
    return [next, { request, said, analysis, refusal }];
  } catch (error) {
    if (pinning || !(error.status < 500)) throw error;
    if (!said.require.length && !said.choose.length) return [next, { request, refusal: error.message }];
    const unpinned = await viewed(saying(next, { require: [], choose: [] }), {});
    say(`The pins no longer fit, and were taken off. ${error.message}`);
    return unpinned;
  }
}

/** A step about the sentence that was in view at the click, unless another has taken its place. */
function stepHere(change, options) {
  const key = keyOf(state, state.open);
  step((now) => (now.open !== null && keyOf(now, now.open) === key ? change(now, saidOf(now, now.open)) : now), options);
}

/** The state with pasted text or a file read. What was said about its sentences is kept. */
async function withDocument(now, input, source) {
  const cleared = { ...now, input, document: null, open: null, conclusion: null };
  const lines = input.format === "lines";
  const markup = !source && !input.format && MARKUP.test(input.text);
  const how = { name: source?.name, format: markup ? "html" : !lines && input.format, column: input.column, lines };
  const query = new URLSearchParams(Object.entries(how).filter(([, value]) => value));
  try {
    if (!source && !input.text.trim()) throw new Error("Type a sentence, paste some text, or open a file.");
    if (source?.size > MAX_FILE) throw new Error(`This page takes files of up to ${MAX_FILE / 1e6} MB. For a larger one, use outscope lint.`);
    const read = await post(`document?${query}`, source ?? new Blob([input.text]));
    if (!read.sentences.length) throw new Error(["No sentence was found here.", ...read.notes].join(" "));
    if (markup) read.notes.push("This has HTML tags, so it was read as HTML. To keep them as words, read it as plain text.");
    const sentences = named(read.sentences);
    const before = now.document?.sentences[now.open]?.name;
    const open = sentences.length === 1 ? 0 : now.document?.sentences.length > 1 ? sentences.findIndex((each) => each.name === before) : -1;
    if (sentences.length > 1) announce(`${counted(sentences.length, "sentence")} found.`);
    const known = new Set(now.document?.sentences.map((each) => each.name));
    const conclusion = sentences.some((each) => known.has(each.name)) ? now.conclusion : null;
    return { ...now, input, document: { ...read, lines, sentences }, open: open < 0 ? null : open, conclusion };
  } catch (error) {
    say(error.message, "error");
    return cleared;
  }
}

const form = () => ({ text: $("text").value, format: $("format").value, column: $("column").value });

function submit() {
  const input = form();
  if (input.text.trim()) file = null;
  const source = file;
  fitForm();
  step((now) => {
    const fromFile = now.document && !now.input.text && !input.text && !source;
    if (!fromFile) return withDocument(now, input, source);
    throw new Error("Open the file again to read it anew.");
  });
}

function fitForm() {
  const box = $("text");
  box.style.height = "auto";
  box.style.height = `${box.scrollHeight + 2}px`;
  $("column-label").hidden = !($("column").value || $("format").value === "csv" || /\.(csv|tsv|xls.)$/i.test(file?.name));
}

function fillForm({ text, format, column }) {
  [$("text").value, $("format").value, $("column").value] = [text, format, column];
  fitForm();
}

/** Show the history's present entry, or the link in the address. */
function restore(draft) {
  journeys += 1;
  file = null;
  const [stored, hash] = [history.state, location.hash];
  step(async () => {
    let next = stored ?? EMPTY;
    if (!stored && hash.length > 1) {
      try {
        next = fromLink(hash);
      } catch {
        fillForm({ ...EMPTY.input, text: salvaged(hash) });
        say(`This link is cut off or damaged.${$("text").value && " What is left of its text is in the box."}`, "error");
        return EMPTY;
      }
      if (!next.document) {
        const read = await withDocument({ ...next, open: null }, next.input);
        next = { ...read, conclusion: next.conclusion, open: read.document?.sentences[next.open] ? next.open : read.open };
      }
    }
    fillForm({ ...next.input, text: draft ?? next.input.text });
    return next;
  }, { replace: true });
}

const actions = {
  pin(wide, narrow) {
    const unpin = holds(shown.said.require, wide, narrow);
    stepHere((now, { require }) => {
      const others = without(require, wide, narrow);
      return saying(now, { require: unpin ? others : [...others, [wide, narrow]] });
    }, { pinning: true });
  },
  choose({ kind, start, option }, unpin) {
    stepHere((now, { choose }) => {
      const others = choose.filter((each) => each.kind !== kind || each.start !== start);
      return saying(now, { choose: unpin ? others : [...others, { kind, start, option }] });
    }, { pinning: true });
  },
  uncorrect: () => stepHere((now) => saying(now, { items: undefined, require: [] })),
  open: (index) => step((now) => ({ ...now, open: index })),
  rewrite: (index, text) => {
    const name = nameOf(state, index);
    step((now) => ({ ...now, rewrites: { ...now.rewrites, [name]: text } }));
  },
  render,
};

function render() {
  keepingFocus(() => {
    $("examples").hidden = !!state.document;
    renderDocument(state, actions);
    renderSentence(shown, state.readings, actions);
    renderProof(state, actions);
  }, $("pins"));
  lint(state, () => renderDocument(state, actions));
}

const example = (text) => h("button", { type: "button", class: "pill", onclick: () => {
  fillForm({ ...EMPTY.input, text });
  $("text").focus();
  submit();
} }, text);
fill($("examples"), h("span", { class: "hint" }, "Try:"), EXAMPLES.map(example));

$("ask").addEventListener("submit", (event) => {
  event.preventDefault();
  submit();
});
$("text").addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
  event.preventDefault();
  submit();
});
$("text").addEventListener("input", fitForm);
window.addEventListener("resize", fitForm);
$("format").addEventListener("change", () => ($("text").value.trim() || file ? submit() : fitForm()));
$("open").addEventListener("click", () => $("file").click());
$("file").addEventListener("change", () => {
  [file] = $("file").files;
  $("file").value = ""; // so that the same file can be opened again
  fillForm(EMPTY.input);
  if (file) submit();
});
$("more").addEventListener("click", () => step((now) => ({ ...now, readings: Math.min(MAX_READINGS, 2 * now.readings) })));
$("edit").addEventListener("click", async () => {
  await queue;
  if (!shown?.analysis) return;
  const { text, items: before } = shown.analysis;
  const after = await editItems(text, before);
  if (!after) return;
  const items = after.map(({ start, end, marks }) => ({ start, end, marks }));
  stepHere((now, { require }) => saying(now, { items, require: carried(require, before, after) }));
});
const ask = (conclusion) => step((now) => ({ ...now, conclusion }));
$("prove").addEventListener("submit", (event) => {
  event.preventDefault();
  if ($("conclusion").value.trim()) ask($("conclusion").value);
  else say("Type the sentence that you want to test.", "error");
});
$("clash").addEventListener("click", () => ask(""));
const taking = (take) => async () => {
  try {
    const result = await clarified(state);
    await take(result);
    if (result.lacking) say(result.lacking, "error");
  } catch (error) {
    say(error.message, "error");
  }
};
$("copy-text").addEventListener("click", taking(({ text }) => copy(text)));
$("save-text").addEventListener("click", taking(({ text, name }) => {
  const href = URL.createObjectURL(new Blob([text]));
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}));
$("flagged").addEventListener("change", render);
$("notation").addEventListener("change", render);
onKey((key) => {
  if (key !== "/") return pick(key === "Escape" ? null : /^[1-9]$/.test(key) && Number(key));
  $("text").focus();
  return true;
});
window.addEventListener("popstate", () => restore());
window.addEventListener("pagehide", () => {
  if ($("text").value === state.input.text) sessionStorage.removeItem("draft");
  else sessionStorage.draft = $("text").value; // typed, and not yet sent
});
restore(location.hash.length > 1 && !history.state ? undefined : sessionStorage.draft);
sessionStorage.removeItem("draft");
