// Stores the choices that a set's keeper makes on its page.

import { postFields, reasonIn } from "./requests.js";

const TYPING_PAUSE_MS = 700;
const status = document.querySelector("[data-keep-choices]");
const form = status.closest("form");
// Its fields stand inside `form`, but reach the paper only by being kept.
const extras = document.querySelector("#extras");
const unkept = new Set();
// In turn, so that the last choice is the last to arrive.
let sent = Promise.resolve();
let pause;

function showRefusal(field, reason) {
  const id = `${field.name}-refusal`;
  document.getElementById(id)?.remove();
  field.classList.toggle("is-invalid", Boolean(reason));
  field.setAttribute("aria-invalid", Boolean(reason));
  if (!reason) return;
  const note = Object.assign(document.createElement("p"), { id, className: "invalid-feedback d-block", textContent: reason });
  note.setAttribute("role", "alert");
  field.after(note);
}

async function keep(field) {
  const value = new FormData(field.form).get(field.name) ?? "";
  const fields = new FormData();
  fields.set("csrfmiddlewaretoken", extras.elements.csrfmiddlewaretoken.value);
  fields.set(field.name, value);
  const response = await postFields(status.dataset.keepChoices, fields).catch(() => null);
  const isText = field.form === extras;
  const reason = response?.ok ? "" : (await reasonIn(response)) || status.dataset[isText ? "textFailed" : "failed"];
  status.textContent = response?.ok ? await response.text() : isText ? "" : reason;
  if (!isText) return;
  showRefusal(field, reason);
  if (reason) return;
  if (new FormData(extras).get(field.name) === value) unkept.delete(field);
  field.dispatchEvent(new Event("choice-kept", { bubbles: true }));
}

function keepTexts() {
  clearTimeout(pause);
  for (const field of unkept) sent = sent.then(() => unkept.has(field) && keep(field));
  return sent;
}

// Until it is chosen, the number a page is the theme's, as it will be at the next visit.
form.addEventListener("change", ({ target }) => {
  const perPage = form.elements.per_page;
  if (target === perPage) delete perPage.dataset.byTheme;
  if (target.name === "theme" && perPage?.dataset.byTheme) perPage.value = JSON.parse(perPage.dataset.byTheme)[target.value];
});

// Only what changed is sent, so that another tab's choices stand.
form.addEventListener("change", ({ target }) => {
  if (target.form === extras) return keepTexts();
  status.textContent = "";
  if (target.name !== "from" && target.name !== "to") sent = sent.then(() => keep(target));
});

form.addEventListener("input", (event) => {
  const { target } = event;
  if (target.form !== extras) return;
  // The preview waits for "choice-kept".
  event.stopPropagation();
  status.textContent = "";
  unkept.add(target);
  clearTimeout(pause);
  pause = setTimeout(keepTexts, TYPING_PAUSE_MS);
}, { capture: true });

// On a slow link, typing can begin before this script has come.
for (const field of extras.elements) if (field.value !== (field.defaultValue ?? field.value)) unkept.add(field);
addEventListener("DOMContentLoaded", keepTexts);

extras.addEventListener("submit", (event) => {
  event.preventDefault();
  keepTexts();
});

// What is printed must have what was typed a moment ago.
form.addEventListener("submit", async (event) => {
  if (!unkept.size) return;
  event.preventDefault();
  await keepTexts();
  const [refused] = unkept;
  if (!refused) return event.submitter.click();
  refused.closest("details").open = true;
  refused.focus();
});
