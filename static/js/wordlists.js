// A form that edits a list: go to the first mistake, and ask before typing is left behind.

import "./send-once.js";

const ticket = document.querySelector("input[name=ticket]");
const { form } = ticket;
let unsaved = "unsaved" in ticket.dataset;
let wasSent = false;

form.dataset.sendOnce = "";
form.querySelector("[aria-invalid]")?.focus();
form.addEventListener("input", () => { unsaved = true; });
// On the window, so that it knows whether another listener has held the form back.
addEventListener("submit", (event) => {
  if (event.target !== form || event.defaultPrevented) return;
  unsaved = false;
  wasSent = true;
});
// Back can bring the page back from before its own save, which would pass for someone else's.
// Not reload(), which would send a refused form again.
addEventListener("pageshow", ({ persisted }) => {
  if (persisted && wasSent && form.querySelector("[name$=as_shown]")) {
    location.replace(location.pathname + location.search);
  }
});
addEventListener("beforeunload", (event) => {
  if (unsaved) event.preventDefault();
});
