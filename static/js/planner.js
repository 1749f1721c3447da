// Asks the server again whenever the form changes, and shows its answer without leaving the page.

import { fetchWithin } from "./requests.js";

const PATIENCE_MS = 30_000;
const form = document.querySelector("#question");
const tabs = document.querySelectorAll(".planner-tabs a");
let asking, answered;

async function ask() {
  asking?.abort();
  const { signal } = (asking = new AbortController());
  const url = `${form.action}?${new URLSearchParams(new FormData(form))}`;
  document.querySelector("#answer").ariaBusy = "true";
  const html = await fetchWithin(PATIENCE_MS, url, { signal })
    .then((reply) => (reply.status < 500 ? reply.text() : ""))
    .catch(() => "");
  if (signal.aborted) return;
  if (!html) return showAnswer(document.querySelector("#unreachable").content.firstElementChild.cloneNode(true));
  const page = new DOMParser().parseFromString(html, "text/html");
  // An ordinary visit explains what went wrong.
  if (!page.querySelector("#answer")) return location.assign(url);
  history.replaceState(null, "", url);
  page.querySelectorAll(".planner-tabs a").forEach((tab, index) => tabs[index].setAttribute("href", tab.getAttribute("href")));
  showErrorsAndPatterns(page);
  showAnswer(page.querySelector("#answer"));
}

// Controls stay in place where they can, since the user may already be typing in the next one.
function showErrorsAndPatterns(page) {
  const picker = form.querySelector("#pattern-field");
  const nextPicker = page.querySelector("#pattern-field");
  if (picker?.dataset.grid !== nextPicker?.dataset.grid) picker.replaceWith(nextPicker.cloneNode(true));

  for (const error of form.querySelectorAll(".invalid-feedback")) error.remove();
  for (const control of form.querySelectorAll("[id^=id_]:not(.invalid-feedback)")) {
    const next = page.getElementById(control.id);
    if (!next) continue;
    control.className = next.className;
    for (const name of ["aria-invalid", "aria-describedby"]) {
      if (next.hasAttribute(name)) control.setAttribute(name, next.getAttribute(name));
      else control.removeAttribute(name);
    }
    const error = page.getElementById(`${control.id}_error`);
    if (error) control.after(error);
  }
}

function showAnswer(answer) {
  if (document.querySelector("#answer details[open]")) answer.querySelector("details")?.setAttribute("open", "");
  document.querySelector("#answer").replaceWith(answer);
  const news = form.querySelector(".invalid-feedback") ?? answer.querySelector("h2");
  document.querySelector("#announcement").textContent = news.textContent;
}

form.addEventListener("change", () => (answered = ask()));
addEventListener("online", ask);
// The click itself may have ended a change, whose answer brings the tab's new address.
for (const tab of tabs) {
  tab.addEventListener("click", async (event) => {
    if (document.querySelector("#answer").ariaBusy !== "true") return;
    event.preventDefault();
    await answered;
    location.assign(tab.href);
  });
}
form.addEventListener("submit", async (event) => {
  event.preventDefault();
  await (answered = ask());
  const news = form.querySelector(".invalid-feedback") ?? document.querySelector("#answer h2");
  news.scrollIntoView({ block: "center" });
});
