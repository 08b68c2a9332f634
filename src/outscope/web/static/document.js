// The document: its sentences, the linter's findings in them, and the text with the chosen rewrites.

import { $, announce, counted, fill, h, percent, pointerUp, post, say } from "./parts.js";
import { keyOf, rewriteOf } from "./state.js";

const BATCH = 10;

const checked = new Map(); // the linter's result, by a sentence's text
let wanted = null; // the document that is to be checked
let checking = false;
let failed = null; // the state in which the linter last gave no answer
let listed = null; // the sentences that have rows

const unchecked = (document) => document?.sentences.filter((each) => !each.refused && !each.ignored && !checked.has(each.text)) ?? [];
const findingsIn = (sentence) => (!sentence.ignored && checked.get(sentence.text)?.findings) || [];
const refusalOf = (sentence) => sentence.refused ?? checked.get(sentence.text)?.refused;

/** Check the state's document a few sentences at a time, and call `render` as results come. */
export async function lint(state, render) {
  wanted = state.document;
  if (checking || state === failed || !unchecked(wanted).length) return;
  checking = true;
  try {
    for (let left; (left = unchecked(wanted)).length;) {
      const sentences = left.slice(0, BATCH).map((each) => each.text);
      const report = await post("lint", { sentences });
      report.sentences.forEach((result, index) => checked.set(sentences[index], result));
      await pointerUp();
      render();
    }
    if (wanted?.sentences.length > 1) announce(tally(wanted));
  } catch (error) {
    failed = state;
    say(`The check for ambiguity stopped: ${error.message}`, "error");
  }
  checking = false;
}

function tally(document) {
  const { sentences } = document;
  const [left, refused] = [unchecked(document).length, sentences.filter(refusalOf).length];
  const flagged = sentences.filter((each) => findingsIn(each).length).length;
  const parts = [counted(sentences.length, "sentence"), `${flagged} ambiguous`, refused && `${refused} not checked`, left && `${left} still to check`];
  return parts.filter(Boolean).join(", ");
}

/** The text with the phrases of its findings marked. They may overlap. */
function marked(text, findings) {
  const letters = Array.from(text); // offsets count code points
  const parts = [];
  let position = 0;
  for (const [start, end] of findings.flatMap((each) => each.spans).sort((a, b) => a[0] - b[0])) {
    if (end <= position) continue;
    parts.push(letters.slice(position, start).join(""), h("mark", {}, letters.slice(Math.max(start, position), end).join("")));
    position = end;
  }
  return [parts, letters.slice(position).join("")];
}

function finding({ rule, question, readings, further = [] }, index, chosen, actions) {
  const option = ({ answer, paraphrase, probability }, place) => h("button", {
    type: "button",
    class: "option",
    "data-focus": `rewrite ${index} ${place}`,
    "aria-pressed": `${paraphrase === chosen}`,
    onclick: () => actions.rewrite(index, paraphrase === chosen ? undefined : paraphrase),
  }, h("span", { class: "figure" }, percent(probability)), h("span", {}, h("span", { class: "hint" }, answer), h("span", { class: "paraphrase" }, paraphrase)));
  return h("div", { class: "finding", role: "group", "aria-label": `Rewrites of sentence ${index + 1}` },
    h("p", {}, h("span", { class: "badge" }, chosen ? "Rewritten" : "Ambiguous"), " ", question, " ", h("span", { class: "hint rule" }, rule)),
    h("div", { class: "options" }, readings.map(option)),
    further.map((each) => h("p", { class: "hint" }, `Also open: ${each}`)));
}

function row(state, index, actions) {
  const sentence = state.document.sentences[index];
  const [findings, rewrite, isOpen] = [findingsIn(sentence), rewriteOf(state, index), index === state.open];
  const refusal = refusalOf(sentence);
  const own = state.said[keyOf(state, index)];
  const head = { type: "button", class: "passage", "data-focus": `sentence ${index}`, "aria-expanded": `${isOpen}` };
  return [
    state.document.sentences.length > 1 && h("button", { ...head, onclick: () => actions.open(isOpen ? null : index) },
      h("span", { class: "hint" }, index + 1),
      h("span", { class: "text" }, rewrite ? [h("del", {}, sentence.text), " ", h("ins", {}, rewrite)] : marked(sentence.text, findings)),
      h("span", { class: "hint" }, (own?.items || own?.require?.length || own?.choose?.length) ? "settled by you" : sentence.place)),
    refusal && !isOpen && h("p", { class: "hint refused" }, `Not checked: ${refusal}.`),
    findings.map((each) => finding(each, index, rewrite, actions)),
  ];
}

/** Rows are filled anew only where something changed, as a document may have thousands. */
export function renderDocument(state, actions) {
  const { document } = state;
  const sentences = document?.sentences ?? [];
  if (sentences !== listed) {
    $("alone").append($("result"));
    fill($("passages"), sentences.map(() => h("li", {}, h("div"))));
    listed = sentences;
  }
  const rows = [...$("passages").children];
  const several = sentences.length > 1;
  sentences.forEach((sentence, index) => {
    const isOpen = index === state.open;
    const look = JSON.stringify([isOpen, checked.has(sentence.text), rewriteOf(state, index), state.said[keyOf(state, index)]]);
    if (rows[index].look !== look) fill(rows[index].firstChild, row(state, index, actions));
    rows[index].look = look;
    rows[index].hidden = several && $("flagged").checked && !isOpen && !findingsIn(sentence).length;
  });
  const home = (several && rows[state.open]) || $("alone");
  if ($("result").parentNode !== home) {
    home.append($("result"));
    if (several) home.firstChild.scrollIntoView?.({ block: "nearest" });
  }
  $("document").hidden = !(several || document?.notes.length || sentences.some((each) => findingsIn(each).length));
  if (!document) return;
  $("title").textContent = state.input.text ? "The text" : document.name;
  $("summary").textContent = several ? tally(document) : "";
  $("filter").hidden = !several;
  fill($("notes"), document.notes.map((note) => h("li", {}, note)));
  $("take").hidden = !sentences.some((_, index) => rewriteOf(state, index));
  $("copy-text").textContent = document.source === null ? "Copy the list of changes" : "Copy the clarified text";
}

/** The text with the chosen rewrites or, where the format cannot take them, a list of them. */
export async function clarified(state) {
  const { name, format, lines, source, sentences } = state.document;
  const changes = sentences.flatMap((each, index) => (rewriteOf(state, index) ? [[index + 1, rewriteOf(state, index), each]] : []));
  const [, stem, suffix = ".txt"] = /^(.+?)(\.[^.]+)?$/su.exec(name);
  if (source === null) {
    const text = changes.map(([, rewrite, { place, text }]) => `${place}\n- ${text}\n+ ${rewrite}\n`).join("\n");
    return { text, name: `${stem}-changes.txt` };
  }
  const { text, left } = await post("clarified", { source, format, lines, rewrites: Object.fromEntries(changes) });
  const lacking = left.length > 0 && `The text lacks the rewrite of sentence ${left.join(", ")}, which would harm its markup or read back otherwise. Put that in by hand.`;
  return { text, name: `${stem}-clarified${suffix}`, lacking };
}
