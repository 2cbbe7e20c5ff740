// Building the page. Strings only ever become text nodes, so nothing that a player writes is read as markup.

const nodes = (children) =>
  children.flat(Infinity).filter((child) => child || child === 0)
    .map((child) => (child instanceof Node ? child : document.createTextNode(child)));

/** An element, from a tag with classes such as "p.hint". `--name` sets a CSS variable, and `onname` a listener. */
export function h(selector, attributes = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (value === false || value == null) continue;
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name.startsWith("--")) element.style.setProperty(name, value);
    else element.setAttribute(name, value === true ? "" : value);
  }
  if (classes.length) element.classList.add(...classes);
  element.append(...nodes(children));
  return element;
}

export function icon(path) {
  const [svg, line] = ["svg", "path"].map((tag) => document.createElementNS("http://www.w3.org/2000/svg", tag));
  svg.setAttribute("viewBox", "0 0 24 24");
  svg.setAttribute("aria-hidden", "true");
  line.setAttribute("d", path);
  svg.append(line);
  return svg;
}

export const button = (label, onclick, attributes = {}) =>
  h("button", { type: "button", "data-key": label, onclick, ...attributes }, label);

/**
 * Set the children, keeping those that look the same, so that a click or typing survives another player's move.
 * A kept element keeps its old listeners: whatever they close over must show in its attributes.
 */
export function fill(parent, ...children) {
  const focused = parent.contains(document.activeElement) && document.activeElement.dataset.key;
  const fresh = nodes(children);
  fresh.forEach((child, place) => {
    const old = parent.childNodes[place];
    if (!old) parent.append(child);
    else if (!old.isEqualNode(child)) old.replaceWith(child);
  });
  while (parent.childNodes.length > fresh.length) parent.lastChild.remove();
  if (focused) [...parent.querySelectorAll("[data-key]")].find((each) => each.dataset.key === focused)?.focus();
}

let toastTimer;
export function toast(text) {
  const element = document.getElementById("toast");
  element.textContent = text;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => (element.textContent = ""), 4500);
}

export function dialog(title, ...children) {
  const close = button("×", () => element.close(), { class: "close", "aria-label": "Close" });
  const element = h("dialog", { "aria-label": title, onclose: () => element.remove() },
    h("h2", {}, title), children, close);
  document.body.append(element);
  element.showModal();
  return element;
}

export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);
export const title = (name) => capital(name.replace(/[-_]/g, " "));
export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;
