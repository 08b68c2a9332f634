// The sentence in view: its items, readings, graph and orders.

import { $, announce, bar, capitalised, chip, copy, counted, drawGraph, fill, h, holds, markedSentence, percent } from "./parts.js";

export const MAX_READINGS = 20;
const PAIRS = 3, DOUBTFUL = 0.5;
const NOTATIONS = { logic: "logic", fol: "first-order logic", tptp: "TPTP", smtlib: "SMT-LIB", latex: "LaTeX", latex_fol: "first-order LaTeX" };

/** What each option of a choice says, given the word at which the choice stands. */
const OPTIONS = {
  modifier: { near: (word) => `${word} goes with the nearest part only`, all: (word) => `${word} goes with every part` },
  grouping: { left: (word) => `${word} joins all that comes before it`, right: (word) => `${word} joins only its neighbours` },
  negation: { neither: (word) => `neither side of ${word}`, "not-both": (word) => `not both sides of ${word}` },
  because: { reason: (word) => `${word} gives the reason why not`, denied: (word) => `the reason after ${word} is denied` },
  only: {
    next: (word) => `${word} limits what comes next`,
    object: (word) => `${word} limits the verb's object`,
    adjunct: (word) => `${word} limits when, where or how`,
    previous: (word) => `${word} limits what comes before`,
  },
  attitude: { specific: (word) => `${word}: a certain one`, any: (word) => `${word}: any will do` },
  plural: { together: (word) => `${word}: all together`, each: (word) => `${word}: each separately` },
};

let analysis, said, actions; // as last rendered
let picked = null;
let allPairs = false;

const item = (id) => analysis.items[id - 1];
const order = (wide, narrow) => h("span", { class: "order" }, chip(item(wide)), " over ", chip(item(narrow)));
const isSame = (a, b) => a.kind === b.kind && a.start === b.start;
const canHold = (wide, narrow) => !holds(analysis.impossible, wide, narrow);

/** Pick an item, or with null drop the pick. Gives whether there was anything to do. */
export function pick(id) {
  if (!analysis || (id === null ? picked === null : !item(id))) return false;
  const first = picked;
  picked = first === null ? id : null;
  if (first !== null && id !== null && id !== first) actions.pin(first, id);
  if (picked !== null) announce(`Now choose the item that “${item(picked).text}” outscopes.`);
  actions.render();
  return true;
}

function pinButton([wide, narrow], look, ...extra) {
  const attributes = {
    type: "button",
    class: look,
    "data-focus": `${wide}>${narrow}`,
    "aria-pressed": `${holds(said.require, wide, narrow)}`,
    onclick: () => actions.pin(wide, narrow),
  };
  return h("button", attributes, order(wide, narrow), extra);
}

function optionButton(taken, ...extra) {
  const { kind, start, option } = taken;
  const { text = "", end } = analysis.choices.find((each) => isSame(each, taken)) ?? {};
  const phrase = ["attitude", "plural"].includes(kind) && analysis.items.find((each) => each.start <= start && end <= each.end);
  const pinned = said.choose.some((each) => isSame(each, taken) && each.option === option);
  const attributes = {
    type: "button",
    class: "pill",
    "data-focus": `${kind} ${start} ${option}`,
    "aria-pressed": `${pinned}`,
    onclick: () => actions.choose(taken, pinned),
  };
  return h("button", attributes, OPTIONS[kind][option](`“${phrase?.text ?? text}”`), extra);
}

function formula(reading, index) {
  const notation = $("notation").value;
  const text = reading[notation];
  if (text === null) return h("p", { class: "hint" }, `This reading has no form in ${NOTATIONS[notation]}: ${reading.no_fol}.`);
  const label = `Copy reading ${index + 1} as ${NOTATIONS[notation]}`;
  const button = { type: "button", class: "quiet", "data-focus": `copy ${index}`, "aria-label": label, onclick: () => copy(text) };
  return h("div", { class: "formula" }, h("code", {}, text), h("button", button, "Copy"));
}

function doubt({ confidence, opaque }) {
  const low = confidence < DOUBTFUL;
  return (low || opaque.length > 0) && h("p", { class: "hint doubt" },
    low && [h("span", { class: "badge" }, "Doubtful formula"), ` Its chance of being right is ${percent(confidence)}. `],
    opaque.length > 0 && `Not analysed: ${opaque.map((words) => `“${words}”`).join(", ")}.`);
}

/** A share is one among rivals. With none, 100% would say how sure nothing is. */
function share({ probability }, all) {
  if (all.length > 1) return [h("strong", {}, percent(probability)), bar(probability)];
  const pinned = said.require.length + said.choose.length > 0;
  const why = pinned ? "One reading is left under your pins" : said.items ? "One reading with your items" : "Only one reading was found";
  return h("strong", {}, why);
}

function reading(each, index, all) {
  // Only what another reading has otherwise: that is what tells this one apart.
  const orders = each.outscopes.filter(([a, b]) => all.some((other) => holds(other.outscopes, b, a)));
  const options = each.choices.filter((own) => all.some((other) => other.choices.some((its) => isSame(its, own) && its.option !== own.option)));
  return h("li", {},
    h("div", { class: "share" }, share(each, all)),
    h("p", { class: "paraphrase" }, each.paraphrase),
    formula(each, index),
    doubt(each),
    h("div", { class: "actions" }, options.map((option) => optionButton(option)), orders.slice(0, 4).map((edge) => pinButton(edge, "pill"))));
}

function pairRow({ a, b, wide, narrow }) {
  const options = [[[a, b], wide], [[b, a], narrow]].sort((x, y) => y[1] - x[1]);
  return h("li", {}, options.map(([edge, share]) => (canHold(...edge)
    ? pinButton(edge, "choice", h("span", { class: "figure" }, percent(share)), bar(share))
    : h("div", { class: "choice barred" }, order(...edge), h("span", { class: "hint" }, "cannot hold")))));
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
  const cross = () => h("span", { "aria-hidden": "true" }, " ×");
  const pins = [...said.require.map((edge) => pinButton(edge, "pill", cross())), ...said.choose.map((each) => optionButton(each, cross()))];
  const hint = picked !== null ? `Now click the item that “${item(picked).text}” outscopes.`
    : pins.length ? "Pinned:"
    : analysis.items.length > 1 ? "Click one item and then another to pin the first over the second."
    : "Scope takes two items or more, so there is nothing to order.";
  fill($("pins"), h("span", { class: "hint" }, hint), pins);
}

function renderCorrection() {
  const left = analysis.unmarked?.map((words) => `“${words}”`).join(", ");
  fill($("corrected"), said.items && [
    h("span", { class: "hint" }, "The items are as you corrected them.", left && ` No longer an item: ${left}. Any other reading that this would give is not shown.`),
    h("button", { type: "button", class: "quiet", onclick: actions.uncorrect }, "Drop the corrections"),
  ]);
}

/** For a screen reader. */
export function summary({ readings, no_readings: why }) {
  if (!readings.length) return `No reading: ${why}`;
  return `${counted(readings.length, "reading")}. ${readings.length > 1 ? "The likeliest: " : ""}${readings[0].paraphrase}`;
}

export function renderSentence(shown, wanted, given) {
  if (shown?.analysis?.text !== analysis?.text) allPairs = false;
  if (shown?.analysis?.text !== analysis?.text || shown?.said?.items !== said?.items) picked = null;
  [analysis, said, actions] = [shown?.refusal ? null : shown?.analysis, shown?.said, given];
  $("result").hidden = !shown;
  $("analysis").hidden = !analysis;
  $("refusal").hidden = !shown?.refusal;
  $("refusal").textContent = capitalised(shown?.refusal);
  if (!analysis) return;
  const { text, items, outscopes, readings } = analysis;
  const picking = { onPick: pick, picked, barred: (id) => picked !== null && !canHold(picked, id) };
  fill($("sentence"), markedSentence(text, items, picking));
  drawGraph($("graph"), analysis.svg, items, outscopes, picking);
  $("graph-note").textContent = analysis.exact === false
    ? "The search was cut short, so a likelier order may exist."
    : outscopes.length ? "Each item outscopes those below it." : "No item outscopes another.";
  fill($("readings"), readings.map(reading), analysis.no_readings && h("li", { class: "hint" }, `No reading: ${analysis.no_readings}`));
  $("more").hidden = readings.length < wanted || wanted >= MAX_READINGS;
  renderPins();
  renderCorrection();
  renderOrders();
}

fill($("notation"), Object.entries(NOTATIONS).map(([value, name]) => h("option", { value }, name)));
$("notation").value = sessionStorage.notation ?? "logic";
$("notation").addEventListener("change", () => (sessionStorage.notation = $("notation").value));
$("all").addEventListener("click", () => {
  allPairs = !allPairs;
  renderOrders();
});
