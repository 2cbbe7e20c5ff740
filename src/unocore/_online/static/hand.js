// The player's own cards and buttons. Every move comes from `legal_actions`: there is no rule here.

import { about, cardFace, colorName, describe, paint, sorted } from "./cards.js";
import { button, capital, counted, dialog, fill, h, toast } from "./dom.js";

let byKeyboard = false;
addEventListener("keydown", () => (byKeyboard = true));
addEventListener("pointerdown", () => (byKeyboard = false));

export function makeHand(send) {
  const buttons = h("div.moves", { role: "group", "aria-label": "Your moves" });
  const cards = h("div.hand", { role: "group", "aria-label": "Your hand", onkeydown: arrows });
  let view, hand = [], picked = [], calling = false, picker;

  const move = (text) => send("move", { step: view.step, action: text });
  const pickedCards = () => picked.map((place) => hand[place]);
  const playsFrom = (start) =>
    view.legal_actions.filter((each) => each.verb === "play" && start.every((card, n) => each.cards[n] === card));
  const exactly = (laid) => playsFrom(laid).filter((each) => each.cards.length === laid.length);
  const answerFor = (card) =>
    view.question?.kind === "card" && view.legal_actions.find((each) => each.answer === card);

  function arrows(event) {
    const next = { ArrowLeft: "previousElementSibling", ArrowRight: "nextElementSibling" }[event.key];
    if (next) event.target[next]?.focus();
    if (event.key === "Escape") pick([]);
  }

  function pick(places) {
    picked = places;
    draw();
  }

  function choose(place) {
    const card = hand[place];
    if (answerFor(card)) return move(answerFor(card).text);
    if (picked.includes(place)) return pick(picked.slice(0, picked.indexOf(place)));
    const places = playsFrom([...pickedCards(), card]).length ? [...picked, place] : [place];
    const plays = playsFrom(places.map((each) => hand[each]));
    if (!plays.length) return toast(whyNot(card));
    pick(places);
    if (plays.every((each) => each.cards.length === places.length)) play();
  }

  function whyNot(card) {
    const { text: rule } = about(view, card);
    const name = capital(about(view, card).name);
    const text = view.why_not[card]?.text ?? `${name} can only follow another card.`;
    const reason = text.startsWith(`${card} `) ? name + text.slice(card.length) : text;
    return rule ? `${reason} The card says: ${rule}` : reason; // A phone has no tooltip to read it in.
  }

  function play() {
    const laid = pickedCards();
    const lay = (color) => {
      const plays = exactly(laid).filter((each) => each.color === color);
      const chosen = plays.find((each) => each.uno === calling) ?? plays[0];
      if (chosen) move(chosen.text);
    };
    const colors = [...new Set(exactly(laid).map((each) => each.color))];
    if (colors.length === 1) return lay(colors[0]);
    picker = dialog("Name a color", h("p.hint", {}, describe(view, laid.at(-1))),
      h("div.swatches", {}, colors.map((color) => swatch(color, () => (picker.close(), lay(color))))));
    picker.addEventListener("close", () => pick([]));
  }

  const swatch = (color, onclick, attributes) =>
    button(color ? colorName(view, color) : "None", onclick, { class: "swatch", ...paint(view, color), ...attributes });

  function label({ verb, cards, color, target, answer }) {
    const word = (value) => (typeof value === "number" ? view.names[value] : about(view, value).name);
    if (verb === "choose") return typeof answer === "number" ? word(answer) : capital(word(answer));
    if (verb === "draw" && view.penalty) return `Draw ${counted(view.penalty, "card")}`;
    if (verb === "deal") return "Deal the next round";
    if (verb === "uno") return "Uno!";
    return [capital(verb), ...[...cards, color, target, answer].filter((each) => each !== null).map(word)].join(" ");
  }

  function moveButton(action) {
    const [onclick, key] = [() => move(action.text), { "data-key": action.text, "data-verb": action.verb }];
    if (action.verb === "choose" && view.question.kind === "color") return swatch(action.answer, onclick, key);
    if (action.verb === "choose" && view.question.kind === "card" && hand.includes(action.answer)) return null;
    const urgent = action.verb === "uno" || (action.verb === "catch" && action.target === view.exposed);
    const plain = ["draw", "pass", "catch"].includes(action.verb);
    return button(label(action), onclick, { ...key, class: urgent ? "shout" : !plain && "primary" });
  }

  function toggleCall() {
    calling = !calling;
    draw();
  }

  function draw() {
    const laid = pickedCards();
    const names = laid.map((card) => about(view, card).name).join(" + ");
    const call = { class: "shout call", "aria-pressed": String(calling), "data-key": "call" };
    fill(buttons,
      laid.length
        ? [exactly(laid).length > 0 && button(`Play ${names}`, play, { class: "primary", "data-key": "play" }),
           button("Cancel", () => pick([]))]
        : view.legal_actions.filter((each) => each.verb !== "play").map(moveButton),
      view.legal_actions.some((each) => each.uno) && button(calling ? "✓ Uno!" : "Say Uno!", toggleCall, call));
    cards.style.setProperty("--count", Math.max(hand.length, 1));
    cards.classList.toggle("active", view.turn === view.player && view.phase === "play");
    fill(cards, hand.map((card, place) => {
      const usable = picked.includes(place) || Boolean(answerFor(card)) || playsFrom([...laid, card]).length > 0;
      return cardFace(view, card, "button", {
        type: "button",
        class: [usable && "usable", view.drawn.includes(card) && "drawn"].filter(Boolean).join(" "),
        "aria-label": describe(view, card) + (usable ? " (playable)" : ""),
        "aria-pressed": String(picked.includes(place)),
        "data-key": `card ${place}`,
        "data-card": card,
        onclick: () => choose(place),
      });
    }));
  }

  function update(next) {
    const held = sorted(next, next.hand);
    const same = String(held) === String(hand);
    [view, hand] = [next, held];
    if (!same || !playsFrom(pickedCards()).length) {
      picked = [];
      picker?.close();
    }
    calling &&= view.legal_actions.some((each) => each.uno);
    draw();
    // A played card takes the focus with it. Give it back, or each turn would start at the top of the page.
    if (byKeyboard && view.turn === view.player && document.activeElement === document.body) {
      (cards.querySelector(".usable") ?? buttons.querySelector("button"))?.focus({ preventScroll: true });
    }
  }

  function drawCard() {
    const action = view.legal_actions.find((each) => each.verb === "draw");
    if (action) move(action.text);
  }

  return { buttons, cards, update, drawCard };
}
