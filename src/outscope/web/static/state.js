// All that the user has said is one value, kept in the browser's history. So a reload loses
// nothing, and Back undoes a step.

const MAX_LINK = 8000;

export const EMPTY = {
  input: { text: "", format: "", column: "" }, // the form, as it was sent
  document: null, // the server's reading of that text, or of a file
  open: null, // the index of the sentence in view
  said: {}, // by `keyOf`: a sentence's corrected items, its pinned orders and options
  rewrites: {}, // by `nameOf`: the wording that was chosen for a sentence
  conclusion: null, // what was asked; empty asks for a clash
  readings: 4,
};

/** A sentence keeps its name when the text around it is edited. */
export const nameOf = (state, index) => state.document.sentences[index].name;

export function named(sentences) {
  const seen = new Map();
  return sentences.map((each) => {
    seen.set(each.text, (seen.get(each.text) ?? 0) + 1);
    return { ...each, name: `${seen.get(each.text)} ${each.text}` };
  });
}

export const rewriteOf = (state, index) => state.rewrites[nameOf(state, index)];

export const keyOf = (state, index) => [nameOf(state, index), rewriteOf(state, index) ?? []].flat().join("\n");

/** The sentence as it now stands, with what was said about it, as the API takes it. */
export const saidOf = (state, index) => ({
  text: rewriteOf(state, index) ?? state.document.sentences[index].text,
  require: [],
  choose: [],
  ...state.said[keyOf(state, index)],
});

/** The state with more said about the sentence in view. */
export function saying(state, more) {
  const key = keyOf(state, state.open);
  return { ...state, said: { ...state.said, [key]: { ...state.said[key], ...more } } };
}

/** The address holds pasted text that is short enough, and else the sentence in view. It is made
    to be passed on, so it holds nothing of earlier texts. */
function link(state) {
  const { input, document, ...rest } = state;
  const indexes = [...(document?.sentences ?? []).keys()];
  const only = (record, key) => Object.fromEntries(indexes.map((index) => [key(state, index), record[key(state, index)]]));
  Object.assign(rest, { said: only(state.said, keyOf), rewrites: only(state.rewrites, nameOf) });
  const hash = (value) => `#${encodeURIComponent(JSON.stringify(value))}`;
  const whole = input.text && hash({ ...input, ...rest });
  if (whole && whole.length <= MAX_LINK) return whole;
  return state.open === null ? location.pathname : hash({ ...saidOf(state, state.open), readings: state.readings });
}

/** What a link holds. Throws if it is damaged. */
export function fromLink(hash) {
  const { text, format = "", column = "", items, require, choose, ...rest } = JSON.parse(decodeURIComponent(hash.slice(1)));
  if (typeof text !== "string") throw new TypeError("no text");
  const { open, said, rewrites, conclusion, readings } = { ...EMPTY, ...rest };
  const state = { input: { text, format, column }, document: null, open, said: { ...said }, rewrites: { ...rewrites }, conclusion, readings };
  if (!require) return state;
  const sentences = named([{ text, place: "line 1" }]); // one sentence, to which the offsets refer
  const document = { name: "text", format: "text", notes: [], source: null, sentences };
  return saying({ ...state, document, open: 0 }, { items, require, choose: choose ?? [] });
}

/** As much of the text as a damaged link still holds. */
export function salvaged(hash) {
  const decoded = new URLSearchParams(`_=${hash.replace(/%.?$/, "")}`).get("_"); // which never throws
  const [, text = ""] = /"text":"((?:[^"\\\p{Cc}]|\\["\\/bfnrt])*)/u.exec(decoded) ?? [];
  return JSON.parse(`"${text}"`);
}

export function remember(state, { replace = false } = {}) {
  const unchanged = JSON.stringify(state) === JSON.stringify(history.state);
  history[replace || unchanged ? "replaceState" : "pushState"](state, "", link(state));
}
