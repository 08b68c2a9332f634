// Whether a sentence follows from the document, as the user has rewritten, corrected and pinned it.

import { $, capitalised, fill, h, percent, post } from "./parts.js";
import { saidOf } from "./state.js";

const VERDICTS = {
  follows: "Yes, it follows.",
  contradicts: "No: the text says otherwise.",
  unknown: "That is not settled.",
  inconsistent: "These sentences cannot all hold.",
  consistent: "No clash was found.",
};
const INSTEAD = {
  follows: "It would follow",
  contradicts: "The text would say otherwise",
  unknown: "It would not be settled",
  inconsistent: "The sentences would clash",
  consistent: "There would be no clash",
};

let asked = null; // the request whose answer is shown or awaited
let conclusion = null;

function verdict(found, actions) {
  const name = ({ line }) => (line === null ? "your sentence"
    : h("button", { type: "button", class: "quiet", onclick: () => actions.open(line - 1) }, `sentence ${line}`));
  const grounds = ({ used, assumptions }) => h("ul", {},
    used.map((each) => h("li", {}, "By ", name(each), `: ${each.text}`)),
    assumptions.map((each) => h("li", { class: "hint" }, `Assuming that ${each.text.replace(/\bline (?=\d)/g, "sentence ")}.`)));
  const leftOut = found.left_out.map((each) => h("li", {}, "Left out: ", name(each), `, as ${each.why}.`));
  return [
    h("p", {}, h("strong", {}, VERDICTS[found.verdict]), found.why && ` ${capitalised(found.why)}.`),
    grounds(found),
    found.counter_model.length > 0 && h("p", { class: "hint" }, `It is false, and the text true, if nothing is so but this: ${found.counter_model.join("; ")}.`),
    found.depends_on.map((each) => h("p", {},
      `${INSTEAD[each.verdict]} if `, name(each), ` means (${percent(each.probability)}): `, h("i", {}, each.paraphrase))),
    found.unchecked.length > 0 && h("p", { class: "hint" }, "There was no time to try the other readings of ", found.unchecked.map(name), "."),
    found.other_clashes.map((clash) => [h("p", {}, "Nor can these:"), grounds(clash)]),
    leftOut.length > 3
      ? h("details", {}, h("summary", {}, `${leftOut.length} sentences were left out`), h("ul", { class: "hint" }, leftOut))
      : h("ul", { class: "hint" }, leftOut),
  ];
}

/** The verdict is asked for again whenever anything that it rests on changes. */
export async function renderProof(state, actions) {
  const sentences = state.document?.sentences ?? [];
  $("proof").hidden = sentences.every((each) => each.refused);
  $("clash").hidden = sentences.length < 2;
  if (state.conclusion !== conclusion) $("conclusion").value = (conclusion = state.conclusion) ?? "";
  const problem = !$("proof").hidden && conclusion !== null
    && { premises: sentences.map((_, index) => saidOf(state, index)), conclusion: conclusion || null };
  const request = JSON.stringify(problem);
  if (request === asked) return;
  asked = request;
  fill($("verdict"), problem && h("p", { class: "hint" }, "Working it out…"));
  if (!problem) return;
  try {
    const found = await post("prove", problem);
    if (asked === request) fill($("verdict"), verdict(found, actions));
  } catch (error) {
    if (asked !== request) return;
    fill($("verdict"), h("p", { class: "error" }, capitalised(error.message)));
    if (!error.status) asked = null; // the server may be back at the next try
  }
}
