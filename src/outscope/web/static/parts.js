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

/** Run `change`. Focus stays on the control with the same `data-focus`, or else goes to `fallback`. */
export function keepingFocus(change, fallback) {
  const before = document.activeElement;
  const homes = [before.closest("[id]:not(button)"), document];
  change();
  if (before === document.body || (before === document.activeElement && before.checkVisibility())) return;
  const twins = homes.flatMap((home) => [...home?.querySelectorAll(`[data-focus="${before.dataset.focus}"]`) ?? []]);
  [before, ...twins, fallback].find((each) => each?.checkVisibility())?.focus({ preventScroll: true });
}

export const fill = (node, ...children) => keepingFocus(() => node.replaceChildren(...nodes(children)));

let press = null;
document.addEventListener("pointerdown", (event) => {
  if (event.button || !event.target.closest("button, .node")) return;
  press = new Promise((resolve) => {
    const end = () => setTimeout(resolve); // after the click
    for (const name of ["pointerup", "pointercancel", "blur"]) window.addEventListener(name, end, { once: true });
  });
});

/** Wait while a button is held down: if it were replaced meanwhile, its click would be lost. */
export const pointerUp = () => press;

export const capitalised = (text = "") => text && text[0].toUpperCase() + text.slice(1);

export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** Show a message, which a screen reader reads at once. */
export function say(message = "", kind = "") {
  $("message").className = kind;
  $("message").textContent = capitalised(message);
}

/** Tell a screen reader what others see. */
export const announce = (news) => fill($("news"), h("span", {}, capitalised(news)));

/** Send JSON, or a file as it is. A refusal is an error with a `status`. */
export async function post(path, body) {
  const raw = body instanceof Blob;
  let response;
  try {
    const headers = { "Content-Type": raw ? "application/octet-stream" : "application/json" };
    response = await fetch(`api/${path}`, { method: "POST", headers, body: raw ? body : JSON.stringify(body) });
  } catch {
    throw new Error(body instanceof File
      ? "The file could not be sent. Open it again, and check that the server runs."
      : "The server does not answer. Start it again, and then try once more.");
  }
  const record = await response.json().catch(() => ({}));
  if (response.ok) return record;
  throw Object.assign(new Error(record.error ?? `The server failed (${response.status}).`), { status: response.status });
}

let fading;

/** Browsers keep the clipboard from a page on plain HTTP, so there the text is shown selected. */
export async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
    say("Copied.");
    clearTimeout(fading);
    fading = setTimeout(() => $("message").textContent === "Copied." && say(), 3000);
  } catch {
    const box = h("textarea", { readonly: true, rows: 8, "aria-label": "The text to copy" }, text);
    const dialog = h("dialog", { class: "card editor", "aria-label": "Copy", onclose: () => dialog.remove() },
      h("p", { class: "hint" }, "This browser does not let the page copy. The text is selected: copy it from here."),
      h("form", { method: "dialog", class: "line" }, box, h("button", {}, "Close")));
    document.body.append(dialog);
    dialog.showModal();
    box.select();
  }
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

const numbered = ({ id, text }) => [h("span", { class: "number" }, `${id} `), text];

/** An item with its number, which tells it from another with the same words. */
export const chip = (item) => h("span", { class: `chip ${item.kind}` }, numbered(item));

/** Call `action` when a bare key is pressed outside a text field. It returns true if it acted. */
export function onKey(action) {
  document.addEventListener("keydown", (event) => {
    const { key, target } = event;
    if (event.ctrlKey || event.metaKey || event.altKey || target.closest("input, textarea, select, dialog")) return;
    if ((key === "Enter" || key === " ") && target.matches("button, a, summary")) return;
    if (!event.repeat && action(key.length === 1 ? key.toLowerCase() : key)) event.preventDefault();
  });
}

/** The sentence with its items marked. With `onPick`, they are buttons, but for those `barred`. */
export function markedSentence(text, items, { onPick, picked, barred, lit = [] } = {}) {
  const letters = Array.from(text); // offsets count code points
  const parts = [];
  let position = 0;
  for (const item of items) {
    const look = `item ${item.kind}${lit.includes(item.id) ? " lit" : ""}`;
    const inside = numbered(item);
    const control = { type: "button", disabled: barred?.(item.id), "data-focus": item.id, "aria-pressed": `${item.id === picked}` };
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
export function drawGraph(node, markup, items, edges, { onPick, picked, barred }) {
  const inOrder = (item) => edges.some((edge) => edge.includes(item.id));
  const [ordered, loose] = [items.filter(inOrder), items.filter((item) => !inOrder(item))];
  const svg = new DOMParser().parseFromString(markup, "image/svg+xml").documentElement;
  svg.querySelector(":scope > rect").remove();
  svg.querySelectorAll("g > rect").forEach((box, index) => {
    const { id, kind } = ordered[index];
    box.setAttribute("class", `node ${kind}${id === picked ? " picked" : barred?.(id) ? " barred" : ""}`);
    if (!barred?.(id)) box.addEventListener("click", () => onPick(id));
  });
  const orders = edges.map((edge) => edge.map((id) => `${id} ${items[id - 1].text}`).join(" over "));
  svg.setAttribute("role", "img");
  svg.setAttribute("aria-label", orders.join("; "));
  svg.style.minWidth = `${0.7 * svg.getAttribute("width")}px`; // scroll rather than get too small
  const frame = h("div", { class: "graph", tabindex: 0, role: "group", "aria-label": "The graph", "data-focus": "graph" }, svg);
  const button = ({ id, kind, text }) => h("button", {
    type: "button", class: `loose ${kind}`, disabled: barred?.(id), "data-focus": id, "aria-pressed": `${id === picked}`, onclick: () => onPick(id),
  }, `${id}: ${text}`);
  fill(node, edges.length > 0 && frame,
    loose.length > 0 && h("div", { class: "actions unordered" }, h("span", { class: "hint" }, "In no order:"), loose.map(button)));
  frame.scrollLeft = (frame.scrollWidth - frame.clientWidth) / 2;
}
