import { carried, editItems } from "./editor.js";
import { $, announce, bar, chip, drawGraph, fill, h, holds, isCycle, markedSentence, onKey, post, say, without } from "./parts.js";

let job = null; // the server's assignment: the task, the sentence and the progress
let draft = null; // the items, the clicked edges, the drawing, and the pair that is asked about
let earlier = []; // drafts of this sentence, for undo
let picked = null;
let commands = []; // what the keys do now

let queue = Promise.resolve();
let moving = false;

/** Run actions one after another. What is pressed while the sentence changes is dropped, since it
    would answer one that nobody has seen. */
function act(action, { moves = false } = {}) {
  if (moving) return;
  moving = moves;
  queue = queue.then(async () => {
    try {
      await action();
    } catch (error) {
      picked = null;
      say(isCycle(error) ? "That would make a circle: a phrase would end up above itself." : error.message, "error");
    }
    render();
    if (moves) moving = false;
  });
}

const isDag = () => job.task === "dag";

/** A draft, checked and drawn by the server, that asks about `pair` or else the likeliest one. */
async function drafted({ key, task }, items, edges, pair) {
  const drawn = await post("draw", { key, items, outscopes: edges });
  const [a, b] = pair ?? drawn.pairs[0] ?? [];
  const askable = task === "dag" ? a : items.length === 2;
  return { ...drawn, edges, unrelated: [], question: askable ? await post("question", { key, items, a, b }) : null };
}

async function show(assignment) {
  const fresh = assignment.key && (await drafted(assignment, assignment.items, assignment.outscopes));
  [job, draft, earlier, picked] = [assignment, fresh, [], null];
  sessionStorage.annotator = job.annotator;
  document.activeElement.blur();
  window.scrollTo(0, 0);
  say();
  announce(job.key ? `${job.text} ${draft.question?.question ?? ""}` : "No sentence is left for you now.");
}

const next = (annotator) => act(async () => show(await post("next", { annotator })), { moves: true });

/** `answer` is called in turn, so that it sees every click made before it. */
function send(answer) {
  act(async () => {
    const { annotator, key, suggestion } = job;
    await show(await post("answer", { annotator, key, suggestion, items: draft.items, answer: answer() }));
  }, { moves: true });
}

function undo() {
  act(async () => {
    if (earlier.length) {
      [draft, picked] = [earlier.pop(), null];
      return say();
    }
    await show(await post("undo", { annotator: job.annotator }));
    say(job.undone == null ? "There is nothing to undo." : "Your last answer is taken back. Answer again.");
  }, { moves: true });
}

function change(changed) {
  earlier.push(draft);
  [draft, picked] = [changed, null];
  say();
}

const sorted = (a, b) => [Math.min(a, b), Math.max(a, b)];

function pick(id) {
  act(async () => {
    if (picked === null || picked === id) {
      picked = picked === id ? null : id;
      return say();
    }
    const edges = [...draft.edges, [picked, id]];
    change({ ...(await drafted(job, draft.items, edges, sorted(picked, id))), unrelated: draft.unrelated });
  });
}

/** In a DAG, answer for the pair in view. */
function relate(answer) {
  act(async () => {
    const { a, b } = draft.question;
    const added = { first: [[a, b]], second: [[b, a]], none: [] }[answer];
    const changed = await drafted(job, draft.items, [...without(draft.edges, a, b), ...added], [a, b]);
    if (relation(changed) !== answer) throw new Error("Your other answers already order these two. Change one of those first.");
    change({ ...changed, unrelated: [...without(draft.unrelated, a, b), ...(added.length ? [] : [[a, b]])] });
  });
}

function relation({ outscopes, question: { a, b } }) {
  return holds(outscopes, a, b) ? "first" : holds(outscopes, b, a) ? "second" : "none";
}

const pairIndex = () => draft.pairs.findIndex(([a, b]) => a === draft.question.a && b === draft.question.b);

function turn(step) {
  act(async () => {
    const [a, b] = draft.pairs.at((pairIndex() + step) % draft.pairs.length);
    draft = { ...draft, question: await post("question", { key: job.key, items: draft.items, a, b }) };
    say();
    announce(`${draft.items[a - 1].text} and ${draft.items[b - 1].text}. ${draft.question.question}`);
  });
}

async function edit() {
  const items = await editItems(job.text, draft.items, { exactly: !isDag() && 2 });
  if (items) act(async () => change(await drafted(job, items, carried(draft.outscopes, draft.items, items))));
}

const KEY_NAMES = { ArrowLeft: "←", ArrowRight: "→" };

/** A button that a key presses too. */
function command(key, run, attributes, ...label) {
  commands.push({ key, run });
  // The second half of a double click would answer the next sentence.
  const onclick = (event) => (event.detail < 2 || key in KEY_NAMES) && run();
  const own = { type: "button", "data-focus": key, "aria-keyshortcuts": key, onclick };
  const cap = h("kbd", { "aria-hidden": "true" }, KEY_NAMES[key] ?? key[0].toUpperCase() + key.slice(1));
  return h("button", { ...own, ...attributes }, cap, label);
}

function option({ answer, title, detail }, place) {
  const key = (isDag() ? "abc" : "12345")[place]; // in a DAG, the digits pick items
  const { a, b } = draft.question;
  const chosen = isDag()
    ? answer === relation(draft) && (answer !== "none" || holds(draft.unrelated, a, b))
    : answer === job.undone;
  const suggested = !isDag() && !earlier.length && answer === job.suggestion;
  const run = () => (isDag() ? relate(answer) : send(() => answer));
  return command(key, run, { class: "option", "aria-pressed": `${chosen}` },
    h("span", {},
      h("strong", {}, title), suggested && [" ", h("span", { class: "badge" }, "the model's suggestion")],
      h("span", { class: "paraphrase" }, detail)));
}

function asking() {
  if (!draft.question) {
    return [h("h2", { class: "question" }, isDag() ? "There is no pair to order here." : "There is no plain question about these phrases."),
      h("p", { class: "hint" }, "Correct the phrases, or skip the sentence.")];
  }
  const { a, b, question } = draft.question;
  const pager = draft.pairs.length > 1 && h("span", { class: "actions end" },
    command("ArrowLeft", () => turn(-1), { class: "quiet", "aria-label": "Previous pair" }),
    h("span", { class: "hint" }, `Pair ${pairIndex() + 1} of ${draft.pairs.length}`),
    command("ArrowRight", () => turn(1), { class: "quiet", "aria-label": "Next pair" }));
  return [
    isDag() && h("div", { class: "actions about" }, h("span", {}, chip(draft.items[a - 1]), " and ", chip(draft.items[b - 1])), pager),
    h("h2", { class: "question" }, question),
    h("div", { class: "options" }, draft.question.options.map(option)),
  ];
}

function instructions() {
  if (!isDag()) return "The question is about the two marked parts. Go by what the writer most likely meant.";
  if (picked !== null) return `Now click the phrase that goes below “${draft.items[picked - 1].text}”.`;
  const start = job.suggestion === null ? "" : "The drawing starts from the model's suggestion, which may be wrong. ";
  return `${start}Answer for each pair that matters, or click one phrase and then another to put the first above the second.`;
}

function renderWork() {
  const picking = isDag() ? { onPick: pick, picked } : {};
  const lit = isDag() && draft.question ? [draft.question.a, draft.question.b] : [];
  fill($("sentence"), markedSentence(job.text, draft.items, { ...picking, lit }));
  $("how").textContent = instructions();
  $("panels").className = isDag() ? "columns" : "";
  $("drawing").hidden = !isDag();
  fill($("asking"), asking());
  if (isDag()) {
    drawGraph($("graph"), draft.svg, draft.items, draft.outscopes, picking);
    commands.push(...draft.items.map(({ id }) => ({ key: `${id}`, run: () => pick(id) })));
    if (picked !== null) commands.push({ key: "Escape", run: () => pick(picked) });
  }
  const save = draft.outscopes.length ? "Save and go on" : "Save with no order";
  fill($("actions"),
    isDag() && command("Enter", () => send(() => draft.order), { class: "primary" }, save),
    command("u", undo, {}, "Undo"),
    command("e", edit, {}, "Correct the phrases"),
    command("x", () => send(() => "invalid"), {}, isDag() ? "The sentence is broken" : "The sentence or the question makes no sense"),
    command("s", () => send(() => null), {}, "Skip"));
}

function renderDone() {
  const waiting = job.progress.own_left > 0;
  $("done-title").textContent = waiting ? "Nothing for you just now" : "All done. Thank you!";
  $("done-text").textContent = waiting
    ? "Other people are judging the sentences that are left. If they stop, those come free within 15 minutes."
    : "No sentence is left for you, and your answers are saved.";
  fill($("done-actions"), command("u", undo, {}, "Undo"), command("r", () => next(job.annotator), {}, "Look again"));
}

function render() {
  commands = [];
  $("welcome").hidden = !!job;
  $("leave").hidden = $("progress").hidden = !job;
  $("work").hidden = !job?.key;
  $("done").hidden = !job || !!job.key;
  if (!job) return $("name").focus();
  const { made, wanted, own, own_left: left } = job.progress;
  $("leave").textContent = job.annotator;
  fill($("progress"), h("span", {}, `You: ${own} done, ${left} to go`), bar(made / (wanted || 1)), h("span", {}, `Everyone: ${made} of ${wanted}`));
  if (job.key) renderWork();
  else renderDone();
}

$("welcome").addEventListener("submit", (event) => {
  event.preventDefault();
  next($("name").value);
});
$("leave").addEventListener("click", () => act(() => {
  sessionStorage.removeItem("annotator");
  job = null;
  say();
}));
// A click leaves no focus behind, so that Enter still saves.
$("work").addEventListener("mousedown", (event) => event.target.closest("button") && event.preventDefault());
onKey((key) => {
  const found = commands.find((each) => each.key === key);
  found?.run();
  return !!found;
});
if (sessionStorage.annotator) next(sessionStorage.annotator);
else render();
