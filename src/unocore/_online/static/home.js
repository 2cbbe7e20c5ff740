// The front page: make a table.

import { h } from "./dom.js";
import { api, recall, remember } from "./network.js";
import { setupForm } from "./setup.js";

export const nameInput = () =>
  h("input", { name: "name", required: true, maxlength: 40, autocomplete: "nickname", value: recall("name") });

export async function showHome(main) {
  const name = nameInput();
  const form = await setupForm({
    first: h("label.field", {}, h("span", {}, "Your name"), name),
    clock: 60,
    submit: "Make a table",
    async onSubmit(setup) {
      const { id, token } = await api("tables", JSON.stringify({ name: name.value, ...setup }));
      remember("name", name.value);
      remember(`seat:${id}`, token);
      location.assign(`/t/${id}`);
    },
  });
  main.replaceChildren(h("div.page", {},
    h("h1", {}, "Play by your own rules"),
    h("p.hint", {}, "Pick a game and your house rules, then share the link. Nobody needs an account."),
    form));
}
