// Builds elements. Text only ever enters as text nodes and attribute values, never as markup.

function filled(node, properties, children) {
  for (const [name, value] of Object.entries(properties ?? {})) {
    if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    else if (value !== false && value != null) node.setAttribute(name, value === true ? "" : value);
  }
  return fill(node, children);
}

export const h = (tag, properties, ...children) => filled(document.createElement(tag), properties, children);

export const svg = (tag, properties, ...children) =>
  filled(document.createElementNS("http://www.w3.org/2000/svg", tag), properties, children);

export function fill(node, ...children) {
  node.replaceChildren(...children.flat(Infinity).filter((child) => child || child === 0));
  return node;
}

export const button = (label, onclick, more) => h("button", { type: "button", onclick, ...more }, label);

export const card = (title, ...children) => h("div", { class: "card" }, title && h("h2", {}, title), children);

export const row = (...children) => h("div", { class: "row" }, children);

export const badge = (text, kind = text) => h("span", { class: `badge ${kind}` }, text);

export function table(headings, rows, more) {
  const head = h(
    "tr",
    {},
    headings.map((heading) => h("th", { scope: "col" }, heading)),
  );
  const body = rows.map((cells) =>
    h(
      "tr",
      {},
      cells.map((cell, at) => h("td", { "data-label": headings[at] }, cell)),
    ),
  );
  return h("div", { class: "scroll", tabindex: 0 }, h("table", more, h("thead", {}, head), h("tbody", {}, body)));
}

export function debounced(work, waitMs = 400) {
  let timer;
  return () => {
    clearTimeout(timer);
    timer = setTimeout(work, waitMs);
  };
}

/** A part that opens on a click. Its content is built when it first opens. */
export function folded(summary, build, more) {
  const node = h("details", more, h("summary", {}, summary));
  node.unfold = () => {
    if (node.children.length === 1) node.append(h("div", {}, build()));
    node.open = true;
  };
  node.addEventListener("toggle", () => node.open && node.unfold());
  if (node.open) node.unfold();
  return node;
}

/** Buttons that each show one part. `parts` are pairs of a name and what to do. */
export function tabs(parts, chosen = 0) {
  const choose = (at) => {
    buttons.forEach((each, own) => (each.ariaPressed = String(own === at)));
    return parts[at][1]();
  };
  const buttons = parts.map(([name], at) => button(name, () => choose(at), { class: "chip" }));
  const node = row(parts.length > 1 && buttons);
  node.shown = choose(chosen);
  return node;
}
