// The form for a table's rules and clock, built from the variants that the server has.

import { button, h, title } from "./dom.js";
import { parts } from "./fields.js";
import { api } from "./network.js";

const CLOCKS = [15, 30, 60, 120, 300];

export function saveRules(rules) {
  const href = URL.createObjectURL(new Blob([JSON.stringify(rules, null, 2) + "\n"], { type: "application/json" }));
  h("a", { href, download: "rules.json" }).click();
  setTimeout(() => URL.revokeObjectURL(href), 10_000);
}

function choice(variant, values) {
  const box = h("input", {
    type: variant.is_game ? "radio" : "checkbox",
    name: variant.is_game ? "game" : "rule",
    value: variant.name,
    checked: Boolean(values),
    disabled: Boolean(variant.error),
  });
  const options = parts(variant.options, values);
  const holder = h("fieldset.plain.options", {}, options.element);
  const includes = variant.includes.length > 0 && ` Includes: ${variant.includes.join(", ")}.`;
  const element = h("div.variant", { class: variant.options.some((each) => each.kind === "list") && "roomy" },
    h("label", {}, box, h("strong", {}, title(variant.name)), h("small", {}, variant.error ?? variant.help, includes)),
    variant.options.length > 0 && holder);
  const sync = () => (holder.hidden = holder.disabled = !box.checked);
  sync();
  return { variant, element, sync, read: () => (box.checked ? [[variant.name, options.read()]] : []) };
}

export async function setupForm({ first, rules, clock, submit, onSubmit }) {
  const [{ variants }, start] = await Promise.all([api("variants"), rules ? { rules } : api("rules", "{}")]);
  const [games, house] = [h("div.variants"), h("div.variants")];
  const problem = h("p.problem", { role: "alert" });
  const clocks = h("select", {},
    [...new Set([...CLOCKS, clock, null])].map((seconds) =>
      h("option", { value: seconds ?? "", selected: seconds === clock }, seconds ? `${seconds} seconds` : "No clock")));
  let choices, timer, attempts = 0;

  function show({ variants: chosen }) {
    choices = variants.map((variant) => choice(variant, chosen[variant.name]));
    games.replaceChildren(...choices.filter((each) => each.variant.is_game).map((each) => each.element));
    house.replaceChildren(...choices.filter((each) => !each.variant.is_game).map((each) => each.element));
  }

  async function attempt(work) {
    clearTimeout(timer);
    const mine = ++attempts;
    const text = await work().then(() => "", (error) => error.message);
    if (mine === attempts) problem.textContent = text;
  }

  const read = () => ({ variants: Object.fromEntries(choices.flatMap((each) => each.read())) });
  const checked = async () => (await api("rules", JSON.stringify(read()))).rules;
  const file = h("input", {
    type: "file",
    accept: ".toml,.json,.txt",
    hidden: true,
    onchange: () => attempt(async () => {
      const body = await file.files[0].arrayBuffer();
      file.value = "";
      show((await api("rules", body)).rules);
    }),
  });
  const oninput = () => {
    choices.forEach((each) => each.sync());
    clearTimeout(timer);
    timer = setTimeout(() => attempt(checked), 400);
  };
  const onsubmit = (event) => {
    event.preventDefault();
    attempt(async () => onSubmit({ rules: await checked(), clock: Number(clocks.value) || null }));
  };

  show(start.rules);
  return h("form.setup", { onsubmit },
    h("div.fields", {}, first, h("label.field", {}, h("span", {}, "Time for a turn"), clocks)),
    h("fieldset.plain", { oninput }, h("legend.heading", {}, "The game"), games),
    h("fieldset.plain", { oninput }, h("legend.heading", {}, "House rules"), house),
    h("footer", {}, problem, file,
      button("Open rules", () => file.click()),
      button("Save rules", () => attempt(async () => saveRules(await checked()))),
      h("button.primary", {}, submit)));
}
