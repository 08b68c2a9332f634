import { carried, editItems } from "./editor.js";
import { $, bar, chip, drawGraph, fill, h, holds, isCycle, markedSentence, onKey, percent, post, say, without } from "./parts.js";

const EXAMPLES = [
  "A guard stands at every gate.",
  "The server shall send each client a token.",
  "All the lamps are not lit.",
  "Two judges scored every dive.",
];
const READINGS = 4, MAX_READINGS = 20, PAIRS = 3;

let asked = null; // the request behind what is shown
let analysis = null;
let sentences = [];
let picked = null;
let allPairs = false;
let latest = 0;

/** Show the answer to a request, unless a later one overtakes it. A refusal changes nothing. */
async function analyse(request) {
  const turn = ++latest;
  $("result").setAttribute("aria-busy", "true");
  picked = null;
  try {
    const answer = await post("analyze", { ...request, svg: true });
    if (turn !== latest) return;
    [asked, analysis] = [request, { items: [], outscopes: [], pairs: [], readings: [], ...answer }];
    history.replaceState(null, "", `#${encodeURIComponent(JSON.stringify(asked))}`);
    say(answer.abstained ? `The model gave no answer: ${answer.abstained}` : "");
  } catch (error) {
    if (turn !== latest) return;
    if (request.text !== asked?.text) asked = analysis = null;
    say(isCycle(error) ? "That order goes against those you pinned. Unpin one first." : error.message, "error");
  }
  $("result").removeAttribute("aria-busy");
  render();
}

function start(text) {
  allPairs = false;
  return analyse({ text, require: [], readings: READINGS });
}

async function submit(text) {
  $("text").value = text;
  try {
    ({ sentences } = await post("sentences", { text }));
  } catch (error) {
    return say(error.message, "error");
  }
  return sentences.length ? start(sentences[0]) : say("Type a sentence first.");
}

function pin(wide, narrow) {
  const others = without(asked.require, wide, narrow);
  analyse({ ...asked, require: holds(asked.require, wide, narrow) ? others : [...others, [wide, narrow]] });
}

function pick(id) {
  if (picked !== null && picked !== id) return pin(picked, id);
  picked = picked === id ? null : id;
  render();
}

const item = (id) => analysis.items[id - 1];
const order = (wide, narrow) => h("span", { class: "order" }, chip(item(wide)), " over ", chip(item(narrow)));

function pinButton([wide, narrow], look, ...extra) {
  const attributes = {
    type: "button",
    class: look,
    "data-focus": `${wide}>${narrow}`,
    "aria-pressed": `${holds(asked.require, wide, narrow)}`,
    onclick: () => pin(wide, narrow),
  };
  return h("button", attributes, order(wide, narrow), extra);
}

function reading(each, _, all) {
  // Only the orders that another reading reverses: those are what tell this one apart.
  const telling = each.outscopes.filter(([a, b]) => all.some((other) => holds(other.outscopes, b, a)));
  return h("li", {},
    h("div", { class: "share" }, h("strong", {}, percent(each.probability)), bar(each.probability)),
    each.paraphrase && h("p", { class: "paraphrase" }, each.paraphrase),
    h("code", {}, each.logic),
    each.confidence < 0.5 && h("p", { class: "hint" }, `This formula is doubtful: confidence ${percent(each.confidence)}.`),
    each.opaque?.length > 0 && h("p", { class: "hint" }, `Not analysed: ${each.opaque.join("; ")}`),
    h("div", { class: "actions" }, telling.slice(0, 4).map((edge) => pinButton(edge, "pill"))));
}

function pairRow({ a, b, wide, narrow }) {
  const options = [[[a, b], wide], [[b, a], narrow]].sort((x, y) => y[1] - x[1]);
  return h("li", {}, options.map(([edge, share]) =>
    pinButton(edge, "choice", h("span", { class: "figure" }, percent(share)), bar(share))));
}

function renderOrders() {
  const doubt = (pair) => Math.min(pair.wide, pair.narrow);
  const pairs = [...analysis.pairs].sort((x, y) => doubt(y) - doubt(x));
  $("orders-card").hidden = !pairs.length;
  fill($("orders"), (allPairs ? pairs : pairs.slice(0, PAIRS)).map(pairRow));
  $("all").hidden = pairs.length <= PAIRS;
  $("all").textContent = allPairs ? "Show the closest calls only" : `Show all ${pairs.length} pairs`;
}

function renderPins() {
  const pins = asked.require.map((edge) => pinButton(edge, "pill", h("span", { "aria-label": "unpin" }, " ×")));
  const hint = picked !== null ? `Now click the item that “${item(picked).text}” outscopes.`
    : pins.length ? "Pinned:"
    : analysis.items.length > 1 ? "Click one item and then another to pin the first over the second."
    : "Scope takes two items or more.";
  fill($("pins"), h("span", { class: "hint" }, hint), pins);
}

function render() {
  const several = sentences.length > 1;
  fill($("others"), h("span", { class: "hint" }, several ? "Sentences:" : "Try:"),
    (several ? sentences : EXAMPLES).map((text, index) => h("button", {
      type: "button",
      class: "pill",
      "data-focus": index,
      "aria-current": `${text === asked?.text}`,
      onclick: () => (several ? start(text) : submit(text)),
    }, text)));
  $("result").hidden = !analysis;
  if (!analysis) return;
  const { text, items, outscopes, readings } = analysis;
  fill($("sentence"), markedSentence(text, items, { onPick: pick, picked }));
  drawGraph($("graph"), analysis.svg, items, outscopes, { onPick: pick, picked });
  $("graph-note").textContent = analysis.exact === false
    ? "The search was cut short, so a likelier order may exist."
    : outscopes.length ? "Each item outscopes those below it." : "No item outscopes another.";
  const why = analysis.no_readings ?? analysis.abstained;
  fill($("readings"), readings.map(reading), why && h("li", { class: "hint" }, `No reading: ${why}`));
  $("more").hidden = readings.length < asked.readings || asked.readings >= MAX_READINGS;
  renderPins();
  renderOrders();
}

function restore() {
  try {
    const { text, items, require = [], readings = READINGS } = JSON.parse(decodeURIComponent(location.hash.slice(1)));
    $("text").value = text;
    analyse({ text, items, require, readings });
  } catch {
    // not a link that this page made
  }
}

$("ask").addEventListener("submit", (event) => {
  event.preventDefault();
  submit($("text").value);
});
$("more").addEventListener("click", () => analyse({ ...asked, readings: Math.min(MAX_READINGS, 2 * asked.readings) }));
$("all").addEventListener("click", () => {
  allPairs = !allPairs;
  renderOrders();
});
$("edit").addEventListener("click", async () => {
  const items = await editItems(analysis.text, analysis.items);
  if (!items) return;
  const require = carried(asked.require, analysis.items, items);
  analyse({ ...asked, items: items.map(({ start, end, marks }) => ({ start, end, marks })), require });
});
onKey((key) => {
  if (key === "/") $("text").focus();
  else if (key === "Escape" && picked !== null) pick(picked);
  else if (/^[1-9]$/.test(key) && analysis?.items[key - 1]) pick(Number(key));
  else return false;
  return true;
});
window.addEventListener("hashchange", restore);
render();
restore();
