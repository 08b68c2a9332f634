// The answers on offer for a pair of items, in plain words. Each is {key, answer, title, detail}.

const NONE = { answer: "none", title: "Neither", detail: "The two do not affect each other, or both ways mean the same." };

/** The two orders, each as its answer to the question and as a paraphrase. */
function orders(question) {
  const { yes_means: yes } = question;
  const titles = { first: ["Yes", "No"], second: ["No", "Yes"] }[yes] ?? ["This way", "The other way"];
  return ["first", "second"].map((answer, index) => ({ answer, title: titles[index], detail: question[`if_${answer}`] }));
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
