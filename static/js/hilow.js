// Sends the table's form without a page load, and plays it from the keyboard.

import { postFields, reasonIn } from "./requests.js";

const KEYS = { ArrowUp: "higher", ArrowRight: "higher", ArrowDown: "lower", ArrowLeft: "lower", Enter: "deal" };

const byId = (id) => document.getElementById(id);
let waiting = false;

function announce() {
  const parts = [...document.querySelectorAll("[data-announce]")].map((part) => part.textContent);
  byId("announcer").textContent = parts.join(" ").replace(/\s+/g, " ").trim();
}

function show(html) {
  const old = byId("play");
  const focused = document.activeElement.id;
  old.outerHTML = html;
  const play = byId("play");
  // The odds switch redraws the table too, and must not deal the last card again.
  play.classList.toggle("fresh", play.elements.step.value !== old.elements.step.value);
  const stays = focused && (focused !== "odds-switch" || !play.matches(".fresh"));
  ((stays && byId(focused)) || byId("moves")).focus({ preventScroll: true });
  // The title began with the card that was showing when the page loaded.
  document.title = document.title.split(" · ").slice(-2).join(" · ");
}

function refuse(reason) {
  const notice = byId("refusal");
  notice.textContent = reason || notice.dataset.failed;
  notice.hidden = false;
}

async function send({ form, name, value }) {
  const fields = new URLSearchParams(new FormData(form));
  fields.set(name, value);
  const response = await postFields(form.action, fields);
  // The login has ended or changed, which only a whole page can put right.
  if (response.redirected || response.status === 403) return location.assign(form.action);
  if (response.ok) show(await response.text());
  else refuse(await reasonIn(response));
}

// A click and not the submit event, which on iOS 15 does not say which button sent it.
document.addEventListener("click", async (event) => {
  const button = event.target.closest("#play button");
  if (!button) return;
  event.preventDefault();
  if (waiting) return;
  waiting = true;
  await send(button).catch(() => refuse());
  waiting = false;
  announce();
});

document.addEventListener("keydown", (event) => {
  if (!(event.key in KEYS) || event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
  const button = byId(KEYS[event.key]);
  // A key that is held down makes one move, even when it is Enter on a focused button.
  if (event.repeat) {
    if (button || event.key === "Enter") event.preventDefault();
    return;
  }
  if (!button || (event.key === "Enter" && event.target.closest("a, button, summary"))) return;
  event.preventDefault();
  button.click();
});
