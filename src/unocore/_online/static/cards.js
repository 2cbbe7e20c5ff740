// Drawing any card from the view's `cards` and `palette`. A card or color that they lack is drawn plain.

import { capital, h, icon } from "./dom.js";

const PICTURES = {
  skip: "M12 3.5a8.5 8.5 0 1 0 0 17a8.5 8.5 0 0 0 0-17M6 18L18 6",
  rev: "M4 8h15M15 3.5L19.5 8L15 12M20 16H5M9 12l-4.5 4L9 20.5",
};

export const about = (view, card) => view.cards[card] ?? { color: null, face: card, name: card, text: "" };

/** CSS variables for a color, with whichever ink reads better on it. */
export function paint(view, color) {
  const rgb = view.palette[color]?.rgb ?? "#20242e";
  const [red, green, blue] = [1, 3, 5].map((at) => parseInt(rgb.slice(at, at + 2), 16));
  return { "--color": rgb, "--ink": 0.299 * red + 0.587 * green + 0.114 * blue > 150 ? "#1d1a12" : "#fff" };
}

export const colorName = (view, color) => `${view.palette[color]?.symbol ?? ""} ${capital(color)}`;

export function describe(view, card) {
  const { name, text } = about(view, card);
  return capital(name) + (text ? `. ${text}` : "");
}

function wheel(view) {
  const share = 100 / view.colors.length;
  const slices = view.colors.map((color, n) => `${view.palette[color].rgb} ${n * share}% ${(n + 1) * share}%`);
  return `conic-gradient(${slices.join(",")})`;
}

export function cardFace(view, card, tag = "span", attributes = { role: "img" }) {
  const { color, face } = about(view, card);
  const mark = () => (Object.hasOwn(PICTURES, face) ? icon(PICTURES[face]) : face);
  const letters = Object.hasOwn(PICTURES, face) ? 1 : face.length;
  const corner = (place) =>
    h(`span.corner.${place}`, { "aria-hidden": "true" },
      h("b", {}, mark()), color && h("i", {}, `${view.palette[color]?.symbol ?? ""}\ufe0e`));
  const label = describe(view, card);
  const look = { ...paint(view, color), "--wheel": !color && wheel(view), "--letters": letters };
  return h(`${tag}.card${color ? "" : ".wild"}`, { "aria-label": label, title: label, ...look, ...attributes },
    h("span.oval"), h("span.face", { "aria-hidden": "true" }, mark()), corner("first"), corner("last"));
}

export const cardBack = () =>
  h("span.card.back", { "aria-hidden": "true" });

/** Cards by color, in the game's order, and then by face. */
export function sorted(view, cards) {
  const colors = [...Object.keys(view.palette), null];
  const rank = (card) => colors.indexOf(about(view, card).color);
  const face = (card) => about(view, card).face;
  return [...cards].sort((a, b) => rank(a) - rank(b) || face(a).localeCompare(face(b), "en", { numeric: true }));
}
