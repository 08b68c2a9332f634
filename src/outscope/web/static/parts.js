// What both pages are made of. Users' text goes in through text nodes only.

export const $ = (id) => document.getElementById(id);

/** An element. Attributes that are false or null are left out; `onclick` and its like listen. */
export function h(tag, attributes = {}, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    else if (value !== false && value != null) node.setAttribute(name, value === true ? "" : value);
  }
  node.append(...nodes(children));
  return node;
}

const nodes = (children) => children.flat(Infinity).filter((child) => child || child === 0);

/** Replace a node's children. Focus stays on the control with the same `data-focus`. */
export function fill(node, ...children) {
  const focused = node.contains(document.activeElement) && document.activeElement.dataset.focus;
  node.replaceChildren(...nodes(children));
  if (focused) node.querySelector(`[data-focus="${focused}"]`)?.focus({ preventScroll: true });
}

export function say(message = "", kind = "") {
  $("message").className = kind;
  $("message").textContent = message && message[0].toUpperCase() + message.slice(1);
}

export async function post(path, body) {
  let response;
  try {
    const headers = { "Content-Type": "application/json" };
    response = await fetch(`api/${path}`, { method: "POST", headers, body: JSON.stringify(body) });
  } catch {
    throw new Error("The server does not answer. Start it again, and then try once more.");
  }
  const record = await response.json().catch(() => ({}));
  if (!response.ok) throw new Error(record.error ?? `The server failed (${response.status}).`);
  return record;
}

export const holds = (edges, wide, narrow) => edges.some(([a, b]) => a === wide && b === narrow);

export const without = (edges, a, b) => edges.filter((e) => !(e.includes(a) && e.includes(b)));

/** Whether a refusal is the server's word for a cycle. */
export const isCycle = (error) => error.message.includes("has a cycle");

export function percent(share) {
  if (share > 0 && share < 0.005) return "<1%";
  return share < 1 && share >= 0.995 ? ">99%" : `${Math.round(100 * share)}%`;
}

export function bar(share) {
  const filled = h("span");
  filled.style.width = `${100 * share}%`;
  return h("span", { class: "bar", "aria-hidden": "true" }, filled);
}

export const chip = (item) => h("span", { class: `chip ${item.kind}` }, item.text);

/** Call `action` when a bare key is pressed outside a text field. It returns true if it acted. */
export function onKey(action) {
  document.addEventListener("keydown", (event) => {
    const { key, target } = event;
    if (event.ctrlKey || event.metaKey || event.altKey || target.matches("input, textarea, select")) return;
    if ((key === "Enter" || key === " ") && target.matches("button, a")) return;
    if (!event.repeat && action(key.length === 1 ? key.toLowerCase() : key)) event.preventDefault();
  });
}

/** The sentence with its items marked. With `onPick`, they are buttons. */
export function markedSentence(text, items, { onPick, picked, lit = [] } = {}) {
  const letters = Array.from(text); // offsets count code points
  const parts = [];
  let position = 0;
  for (const item of items) {
    const look = `item ${item.kind}${lit.includes(item.id) ? " lit" : ""}`;
    const inside = [h("span", { class: "number" }, item.id), item.text];
    const control = { type: "button", "data-focus": item.id, "aria-pressed": `${item.id === picked}` };
    parts.push(
      letters.slice(position, item.start).join(""),
      onPick
        ? h("button", { class: look, ...control, onclick: () => onPick(item.id) }, inside)
        : h("mark", { class: look }, inside),
    );
    position = item.end;
  }
  return [parts, letters.slice(position).join("")];
}

/** Show the server's drawing of the DAG, whose boxes come in id order, and the items outside it. */
export function drawGraph(node, markup, items, edges, { onPick, picked }) {
  const inOrder = (item) => edges.some((edge) => edge.includes(item.id));
  const [ordered, loose] = [items.filter(inOrder), items.filter((item) => !inOrder(item))];
  const svg = new DOMParser().parseFromString(markup, "image/svg+xml").documentElement;
  svg.querySelector(":scope > rect").remove();
  svg.querySelectorAll("g > rect").forEach((box, index) => {
    const { id, kind } = ordered[index];
    box.setAttribute("class", `node ${kind}${id === picked ? " picked" : ""}`);
    box.addEventListener("click", () => onPick(id));
  });
  const orders = edges.map(([a, b]) => `${items[a - 1].text} over ${items[b - 1].text}`);
  svg.setAttribute("role", "img");
  svg.setAttribute("aria-label", orders.join("; "));
  svg.style.minWidth = `${0.7 * svg.getAttribute("width")}px`; // scroll rather than get too small
  const frame = h("div", { class: "graph" }, svg);
  const button = ({ id, kind, text }) => h("button", {
    type: "button", class: `loose ${kind}`, "data-focus": id, "aria-pressed": `${id === picked}`, onclick: () => onPick(id),
  }, `${id}: ${text}`);
  fill(node, edges.length > 0 && frame,
    loose.length > 0 && h("div", { class: "actions unordered" }, h("span", { class: "hint" }, "In no order:"), loose.map(button)));
  frame.scrollLeft = (frame.scrollWidth - frame.clientWidth) / 2;
}
