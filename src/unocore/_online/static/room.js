// A table's page: the waiting room until a game starts, and then the game.

import { button, dialog, fill, h, toast } from "./dom.js";
import { makeFelt } from "./felt.js";
import { api, connect } from "./network.js";
import { addToLog, ruleChips, ruleSheet, scoreSheet, seatList, sitForm } from "./panels.js";
import { saveRules, setupForm } from "./setup.js";

export function showRoom(main, id) {
  const [tools, banner] = ["tools", "banner"].map((name) => document.getElementById(name));
  const send = connect(id, {
    onTable: update,
    onRefusal: ({ text }) => toast(text),
    onStatus: (text) => fill(banner, text),
  });
  const felt = makeFelt(send);
  const [lobby, scores, players] = [h("div.page.lobby"), h("div.scores", { tabindex: 0 }), h("div")];
  const log = h("div.log", { role: "log", "aria-label": "Log", tabindex: 0 });
  const game = h("div.game", {}, felt.element,
    h("aside", {}, h("h2", {}, "Scores"), scores, h("h2", {}, "Log"), log));
  let table;

  const link = () =>
    h("input", { readonly: true, value: location.href, "aria-label": "Link", onfocus: (event) => event.target.select() });
  const isOwner = () => table.you !== null && table.you === table.owner;
  const addBot = () => button("Add a bot", () => send("bot"));
  const starters = (label) =>
    [button("Change the rules", changeRules), button(label, () => send("start"), { class: "primary" })];

  async function copyLink() {
    // Browsers keep the clipboard from pages on plain HTTP.
    const copied = await navigator.clipboard?.writeText(location.href).then(() => true, () => false);
    if (copied) toast("The link is copied. Anyone who has it can watch or take a seat.");
    else dialog("Share this link", link());
  }

  async function showRules() {
    const { sheet, rules } = await api("rules", JSON.stringify(table.rules));
    dialog("The rules", button("Save rules", () => saveRules(rules), { class: "small" }), ruleSheet(sheet));
  }

  async function changeRules() {
    const onSubmit = (setup) => (send("setup", setup), shown.close());
    const form = await setupForm({ rules: table.rules, clock: table.clock, submit: "Use these rules", onSubmit });
    const shown = dialog("Change the rules", form);
    shown.classList.add("broad");
  }

  function leave() {
    const shown = dialog("Leave the table?", h("p.hint", {}, "The others play on, and you can still watch."),
      button("Give up my seat", () => (send("remove", { seat: table.you }), shown.close()), { class: "primary" }));
  }

  function drawLobby() {
    const owner = table.seats.find((seat) => seat.id === table.owner);
    fill(lobby,
      h("h1", {}, "Waiting for players"),
      h("p.hint", {}, "Send this link to your friends."),
      h("div.share", {}, link(), button("Copy", copyLink)),
      h("h2", {}, "Rules"),
      ruleChips(table.rules),
      h("p.hint", {}, table.clock ? `${table.clock} seconds for a turn.` : "No clock."),
      h("h2", {}, "Seats"),
      seatList(table, send),
      table.you === null && sitForm(send),
      isOwner()
        ? h("div.row", {}, addBot(), starters("Start the game"))
        : owner && h("p.hint", {}, `${owner.name} starts the game.`));
  }

  function update(next, isFirst) {
    table = next;
    const { view } = table;
    const screen = view ? game : lobby;
    if (main.firstChild !== screen) main.replaceChildren(screen);
    if (isFirst || !view || (view.step === 0 && table.log.length)) log.replaceChildren();
    fill(tools, button("Invite", copyLink), button("Rules", showRules),
      view && button("Players", () => dialog("Players", players)), table.you !== null && button("Leave", leave));
    document.title = view && view.player !== null && view.turn === view.player ? "Your turn · unocore" : "unocore";
    if (!view) return drawLobby();
    const stopped = view.is_over || table.fault;
    felt.update(table, [table.you === null && sitForm(send), stopped && isOwner() && starters("Play again")]);
    fill(players, seatList(table, send), isOwner() && addBot());
    fill(scores, scoreSheet(table));
    addToLog(log, table.log);
  }
}
