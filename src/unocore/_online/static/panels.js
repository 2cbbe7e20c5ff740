// What lies around the table: the seats, the score sheet, the log and the rule sheet.

import { button, h, title } from "./dom.js";
import { nameInput } from "./home.js";
import { remember } from "./network.js";

const LONGEST_LOG = 300;

export function seatList(table, send) {
  const row = (seat) => {
    const notes = [seat.id === table.you && "you", seat.id === table.owner && "owner", !seat.present && "away"];
    const removable = table.you !== null && table.you === table.owner && seat.id !== table.you;
    const attributes = { class: "small", "aria-label": `Remove ${seat.name}`, "data-key": `remove ${seat.id}` };
    return h("li", {}, h("bdi", {}, seat.name), h("small", {}, notes.filter(Boolean).join(", ")),
      removable && button("Remove", () => send("remove", { seat: seat.id }), attributes));
  };
  return h("ul.seats", { "aria-label": "Seats" }, table.seats.map(row));
}

export function sitForm(send) {
  const name = nameInput();
  const onsubmit = (event) => {
    event.preventDefault();
    remember("name", name.value);
    send("sit", { name: name.value });
  };
  return h("form.sit", { onsubmit },
    h("label.field", {}, h("span", {}, "Your name"), name), h("button.primary", {}, "Take a seat"));
}

export const ruleChips = (rules) =>
  h("ul.rule-names", { "aria-label": "Rules" }, Object.keys(rules.variants).map((name) => h("li.chip", {}, title(name))));

export function scoreSheet({ view, results }) {
  const row = (label, points) =>
    h("tr", {}, h("th", { scope: "row" }, label), view.names.map((_, player) => h("td", {}, points[player] ?? "")));
  const heading = (name, player) =>
    h("th", { scope: "col", title: name, class: !view.players.includes(player) && "gone" }, name);
  return h("table", { "aria-label": "Score sheet" },
    h("thead", {}, h("tr", {}, h("th", { scope: "col" }, "Round"), view.names.map(heading))),
    h("tbody", {}, results.map((points, n) => row(n + 1, points))),
    h("tfoot", {}, row("Total", view.scores)));
}

export function addToLog(log, lines) {
  const following = log.scrollHeight - log.scrollTop - log.clientHeight < 40;
  log.append(...lines.map(({ kind, text }) => h("p", { "data-kind": kind }, text)));
  while (log.children.length > LONGEST_LOG) log.firstChild.remove();
  if (following) log.scrollTop = log.scrollHeight;
}

/** The sheet is plain text: headings at the margin, and their lines indented. */
export const ruleSheet = (sheet) =>
  h("div.sheet", {}, sheet.split("\n").filter(Boolean).map((line) => h(line.startsWith(" ") ? "p" : "h3", {}, line)));
