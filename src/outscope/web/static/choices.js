// The answers on offer for a pair of items, in plain words. Each is {key, answer, title, detail}.

const NONE = { answer: "none", title: "Neither", detail: "The two do not affect each other, or both ways mean the same." };

/** The two orders, each as its answer to the yes/no question and as a paraphrase. */
function orders({ a, yes, wide, narrow }) {
  const [first, second] = yes[0] === a ? ["Yes", "No"] : ["No", "Yes"];
  return [{ answer: "first", title: first, detail: wide }, { answer: "second", title: second, detail: narrow }];
}

function scale([first, second]) {
  return [
    { ...first, title: `Clearly ${first.title.toLowerCase()}` },
    { title: `Probably ${first.title.toLowerCase()}`, detail: "As in 1, though 5 is possible too." },
    { title: "Could be either", detail: "The sentence is too ambiguous to tell." },
    { title: `Probably ${second.title.toLowerCase()}`, detail: "As in 5, though 1 is possible too." },
    { ...second, title: `Clearly ${second.title.toLowerCase()}` },
  ].map((choice, index) => ({ ...choice, answer: `${index + 1}`, key: `${index + 1}` }));
}

export function choices(task, question) {
  if (task === "scale") return scale(orders(question));
  const keys = task === "dag" ? "abc" : "123"; // in a DAG, the digits pick items
  return [...orders(question), NONE].map((choice, index) => ({ ...choice, key: keys[index] }));
}
