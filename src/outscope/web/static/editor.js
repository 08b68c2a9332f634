// Correcting a sentence's items: click an item's first word and then its last.

import { chip, fill, h } from "./parts.js";

const MARKS = {
  UNIV: ["any such", "It stands for all of its kind, though its words do not say so: “a ticket” in “A ticket admits one adult.”"],
  DIST: ["one by one", "It is true of each member by itself: “four teams” in “Four teams rented a van each.”"],
  COLL: ["together", "It is true only of the group: “the logs” in “Merge the logs.” No phrase is both this and one by one."],
};
const RIVALS = { DIST: "COLL", COLL: "DIST" };
const WORD = /can(?=not\b)|[\p{L}\p{N}]+?(?=n['’]t\b)|n['’]t\b|['’]s\b|[\p{L}\p{M}\p{N}]+|\S/giu;

/** The words as [start, end] in code points, also split wherever an item starts or ends. */
function words(text, items) {
  const cuts = items.flatMap((item) => [item.start, item.end]);
  return [...text.matchAll(WORD)].flatMap((match) => {
    const start = Array.from(text.slice(0, match.index)).length;
    const end = start + Array.from(match[0]).length;
    const ends = [...new Set(cuts.filter((cut) => start < cut && cut < end)), end];
    return ends.map((last, index) => [ends[index - 1] ?? start, last]);
  });
}

/** Open the editor as a dialog. Gives the new items, or null if nothing is to change. */
export function editItems(text, given, { exactly } = {}) {
  const letters = Array.from(text);
  const spans = words(text, given);
  let items = structuredClone(given);
  let first = null;

  const [status, body] = [h("p", { class: "hint", role: "status" }), h("div", { id: "editing" })];
  const dialog = h("dialog", { class: "card editor", "aria-labelledby": "editor-title" },
    h("h2", { id: "editor-title" }, "Correct the marked phrases"), status, body);
  const toggle = (item, mark) => {
    const others = item.marks.filter((each) => each !== mark && each !== RIVALS[mark]);
    item.marks = item.marks.includes(mark) ? others : [...others, mark];
    render();
  };

  function pick(index) {
    if (first === null) {
      first = index;
    } else {
      const [start, end] = [spans[Math.min(first, index)][0], spans[Math.max(first, index)][1]];
      const added = { start, end, text: letters.slice(start, end).join(""), kind: "np", marks: [] };
      items = [...items.filter((item) => item.end <= start || end <= item.start), added];
      items.sort((a, b) => a.start - b.start);
      first = null;
    }
    render();
  }

  function word([start, end], index) {
    const item = items.find((each) => each.start <= start && end <= each.end);
    const edges = item && `${item.start === start ? " opens" : ""}${item.end === end ? " closes" : ""}`;
    const attributes = {
      type: "button",
      class: item ? `word inside ${item.kind}${edges}` : "word",
      "data-focus": `word${index}`,
      "aria-pressed": `${index === first}`,
      onclick: () => pick(index),
    };
    return h("button", attributes, letters.slice(start, end).join(""));
  }

  function row(item, index) {
    const boxes = Object.entries(MARKS).map(([mark, [name]]) => {
      const box = {
        type: "checkbox",
        checked: item.marks.includes(mark),
        "data-focus": `${mark}${index}`,
        "aria-label": `${item.text}: ${name}`,
        "aria-describedby": `mark-${mark}`,
        onchange: () => toggle(item, mark),
      };
      return h("label", {}, h("input", box), name);
    });
    const remove = () => {
      items.splice(index, 1);
      render();
      dialog.querySelector(".word").focus();
    };
    const removal = { type: "button", class: "quiet", "aria-label": `Remove ${item.text}`, onclick: remove };
    return h("li", {}, chip({ ...item, id: index + 1 }), h("span", { class: "marks" }, item.kind === "np" && boxes), h("button", removal, "Remove"));
  }

  function render() {
    const miscounted = exactly && items.length !== exactly;
    status.textContent = first === null
      ? "To mark a phrase, click its first word and then its last. For a single word, click it twice."
      : "Now click its last word.";
    fill(
      body,
      h("div", { class: "words" }, spans.map(word)),
      h("ul", {}, items.map(row)),
      h("dl", { class: "hint" }, Object.entries(MARKS).map(([mark, [name, meaning]]) => [h("dt", {}, name), h("dd", { id: `mark-${mark}` }, meaning)])),
      h("div", { class: "actions" },
        h("button", { type: "button", class: "primary", disabled: !!miscounted, onclick: () => dialog.close("use") }, "Use these"),
        h("button", { type: "button", onclick: () => dialog.close() }, "Cancel"),
        miscounted && h("span", { class: "hint" }, `Mark exactly ${exactly} phrases.`)),
    );
  }

  dialog.addEventListener("keydown", (event) => {
    const side = { ArrowLeft: "previousElementSibling", ArrowRight: "nextElementSibling" }[event.key];
    if (side && event.target.matches(".word")) event.target[side]?.focus();
  });
  render();
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => {
      dialog.remove();
      resolve(dialog.returnValue === "use" ? items : null);
    });
  });
}

/** Carry orders over to new items, wherever each old item overlaps a new one of its own. */
export function carried(edges, before, after) {
  const overlap = (a, b) => a.start < b.end && b.start < a.end;
  const ids = before.map((old) => after.findIndex((item) => overlap(item, old)) + 1);
  const kept = (id) => id && ids.indexOf(id) === ids.lastIndexOf(id);
  return edges.map((edge) => edge.map((id) => ids[id - 1])).filter((edge) => edge.every(kept));
}
