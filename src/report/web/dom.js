// Makes an element. A string among the children stays text, and an empty child is left out.
export function h(name, attributes, ...children) {
  const node = document.createElement(name);
  for (const [key, value] of Object.entries(attributes)) {
    if (typeof value === "function") node.addEventListener(key, value);
    else if (value !== false && value !== undefined) node.setAttribute(key, value === true ? "" : value);
  }
  fill(node, children);
  return node;
}

export function fill(node, ...children) {
  node.replaceChildren(...children.flat(Infinity).filter(Boolean));
}

export const tag = (words) => words && [h("span", { class: "tag" }, words), " "];
export const pill = (words) => [h("span", { class: "pill" }, words), " "];
export const noteBox = (note) => note && h("div", { class: "note" }, h("b", {}, "Your note:"), " ", note);

// What only scripts add has the class "control", and is neither printed nor saved.
export function button(words, click, attributes = {}) {
  return h("button", { type: "button", class: "control", click, ...attributes }, words);
}

export function pane(heading, title, content, { prose = false, lang } = {}) {
  const attributes = { class: prose ? "pane prose" : "pane", tabindex: 0, role: "group", "aria-label": title, lang };
  return h("div", { class: "side" }, h(heading, {}, title), h("div", attributes, content));
}
