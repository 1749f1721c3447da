// Stores the print choices that a set's keeper makes on its page.

import { postFields, reasonIn } from "./requests.js";

const status = document.querySelector("[data-keep-choices]");
const form = status.closest("form");
// In turn, so that the last choice is the last to arrive.
let sent = Promise.resolve();

async function keep(name) {
  const fields = new FormData();
  fields.set("csrfmiddlewaretoken", document.querySelector("[name=csrfmiddlewaretoken]").value);
  fields.set(name, new FormData(form).get(name) ?? "");
  const response = await postFields(status.dataset.keepChoices, fields).catch(() => null);
  status.textContent = response?.ok ? await response.text() : (await reasonIn(response)) || status.dataset.failed;
}

// Only what changed is sent, so that another tab's choices stand.
form.addEventListener("change", ({ target: { name } }) => {
  status.textContent = "";
  if (name !== "from" && name !== "to") sent = sent.then(() => keep(name));
});
