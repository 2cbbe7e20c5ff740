// The table top: the other players, the piles, and what is being waited for.

import { about, cardBack, cardFace, colorName, paint, sorted } from "./cards.js";
import { counted, fill, h, icon } from "./dom.js";
import { makeHand } from "./hand.js";

const MOST_BACKS = 10;
const CLOCKWISE = "M20 12a8 8 0 1 1-2.6-5.9M18 2v4.5h-4.5";

export function makeFelt(send) {
  const hand = makeHand(send);
  const [others, middle, facts] = [h("ul.others", { "aria-label": "Players" }), h("div.middle"), h("ul.facts")];
  const [prompt, own, extras] = [h("p.prompt", { role: "status" }), h("ul.own"), h("div.extras")];
  const clock = h("span.clock", { role: "timer", "aria-label": "Seconds left" });
  const element = h("section.felt", { "aria-label": "The table" },
    others, h("div.center", {}, middle, facts), h("div.status", {}, prompt, clock), extras, hand.buttons, hand.cards, own);
  let deadline = null;

  function tick() {
    const left = deadline === null ? null : Math.max(0, Math.ceil((deadline - performance.now()) / 1000));
    clock.textContent = left ?? "";
    clock.classList.toggle("low", left <= 10);
  }
  setInterval(tick, 250);

  function update(table, extraButtons) {
    const { view } = table;
    const seat = view.player ?? -1;
    const rest = [...view.players.filter((p) => p > seat), ...view.players.filter((p) => p < seat)];
    fill(others, rest.map((player, n) => opponent(table, player, rest.length > 1 ? (2 * n) / (rest.length - 1) - 1 : 0)));
    fill(middle, drawPile(view, hand.drawCard), discardPile(view), signs(view));
    fill(facts, view.facts.filter((fact) => fact.player === null).map((fact) => h("li.chip", {}, worded(view, fact))));
    fill(prompt, waitingFor(view));
    fill(extras, extraButtons);
    fill(own, view.player !== null && h("li.player", {}, plate(table, view.player), badges(table, view.player)));
    element.classList.toggle("my-turn", view.player !== null && view.turn === view.player);
    element.dataset.step = view.step;
    hand.update(view);
    deadline = table.time_left === null ? null : performance.now() + 1000 * table.time_left;
    tick();
  }

  return { element, update };
}

function opponent(table, player, across) {
  const { view } = table;
  const shown = view.shown[player];
  const cards = shown.length
    ? sorted(view, shown).map((card) => cardFace(view, card))
    : Array.from({ length: Math.min(view.hand_sizes[player], MOST_BACKS) }, cardBack);
  return h("li.player", { "--drop": (across * across).toFixed(2) },
    plate(table, player),
    h("div.fan", { class: shown.length > 0 && "shown", "--count": Math.max(cards.length, 1) }, cards),
    badges(table, player));
}

function plate({ view }, player) {
  const [name, onTurn] = [view.names[player], view.turn === player];
  return h("div.plate", { class: onTurn && "on-turn", "aria-current": onTurn && "true" },
    h("span.avatar", { "aria-hidden": "true", "--hue": (player * 67 + 200) % 360 }, onTurn ? "▶\ufe0e" : [...name][0]),
    h("span.who", {}, h("bdi", { title: name }, name),
      h("small", {}, `${counted(view.hand_sizes[player], "card")} · ${view.scores[player]} pts`)));
}

function badges({ view, seats }, player) {
  const playing = view.phase === "play" && view.in_round.includes(player);
  const away = seats.some((seat) => seat.player === player && !seat.present);
  return h("div.badges", {},
    playing && view.hand_sizes[player] === 1 && h("span.chip.alert", {}, view.exposed === player ? "No call!" : "One card"),
    view.phase === "play" && !playing && h("span.chip", {}, "Out"),
    away && h("span.chip", {}, "Away"),
    view.facts.filter((fact) => fact.player === player).map((fact) => h("span.chip", {}, worded(view, fact))));
}

function worded(view, { label, value }) {
  const word = (each) => {
    if (Array.isArray(each)) return each.map(word).join(", ");
    if (each?.color) return colorName(view, each.color);
    if (each?.card) return about(view, each.card).name;
    return typeof each === "boolean" ? (each ? "yes" : "no") : String(each ?? "none");
  };
  return `${label}: ${word(value)}`;
}

function drawPile(view, onclick) {
  const able = view.legal_actions.some((each) => each.verb === "draw");
  const showing = view.draw_back ? `, showing ${about(view, view.draw_back).name}` : "";
  const label = `Draw pile of ${counted(view.draw_size, "card")}${showing}`;
  return h("button.pile.stock", { type: "button", disabled: !able, "aria-label": label, "data-key": "pile", onclick },
    view.draw_back ? cardFace(view, view.draw_back) : cardBack(), h("span.count", {}, view.draw_size));
}

function discardPile(view) {
  const depth = view.discard_pile.length;
  // Each card keeps the angle at which it landed.
  const cards = view.discard_pile.slice(0, 4).map((card, n) =>
    cardFace(view, card, "span", { role: "img", "aria-hidden": n > 0 && "true", "--tilt": (((depth - n) * 11) % 27) - 13 }));
  return h("div.pile.discards", { role: "group", "aria-label": "Discard pile" }, cards.reverse());
}

function signs(view) {
  const forward = view.direction === 1;
  const { text } = about(view, view.top);
  return h("div.signs", {},
    view.color && h("span.chip.color", paint(view, view.color), colorName(view, view.color)),
    h("span.chip", { class: !forward && "mirrored" }, icon(CLOCKWISE), forward ? "Clockwise" : "Counterclockwise"),
    view.penalty > 0 && h("span.chip.alert", {}, `+${view.penalty} to draw`),
    text && h("small", {}, text));
}

function waitingFor(view) {
  const wins = (players) => `${players.map((p) => view.names[p]).join(" and ")} ${players.length > 1 ? "win" : "wins"}`;
  const [mine, name] = [view.turn === view.player, view.names[view.turn]];
  if (view.is_over) return view.winners.length ? `${wins(view.winners)} the game!` : "The game is over.";
  if (view.question) return mine ? view.question.text : `${name} is asked: ${view.question.text}`;
  if (view.phase !== "play") {
    const winners = view.last_round?.winners ?? [];
    const result = winners.length ? `${wins(winners)} round ${view.round}.` : `Round ${view.round} is over.`;
    return `${result} ${mine ? "You deal" : `${name} deals`} next.`;
  }
  if (!mine) return `${name}’s turn`;
  return view.has_drawn ? "Your turn: you have drawn" : "Your turn";
}
