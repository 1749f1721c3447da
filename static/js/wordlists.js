// A form that edits a list: go to the first mistake, and ask before typing is left behind.

import "./send-once.js";

const ticket = document.querySelector("input[name=ticket]");
const { form } = ticket;
let unsaved = "unsaved" in ticket.dataset;

form.dataset.sendOnce = "";
form.querySelector("[aria-invalid]")?.focus();
form.addEventListener("input", () => { unsaved = true; });
// On the window, so that it knows whether another listener has held the form back.
addEventListener("submit", (event) => {
  if (event.target === form && !event.defaultPrevented) unsaved = false;
});
addEventListener("beforeunload", (event) => {
  if (unsaved) event.preventDefault();
});
