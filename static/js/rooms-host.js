import { keepScreenOn, pageRefresher, post, refusalIn, showNotice } from "./rooms-live.js";
import { lightPad, takeTaps, tapsSettled } from "./rooms-pad.js";
import { followRoom } from "./rooms-stream.js";

const moves = document.getElementById("move");
const refusal = document.getElementById("refusal");
const speak = document.getElementById("speak");
const cardBox = document.getElementById("card");
const callButton = () => document.getElementById("call");
const state = () => moves.elements.step;

const underway = new Set();
let timer, timedStep;
let lastSaid = state().dataset.say;

const refresh = pageRefresher(() => {
  lightPad();
  runTimer();
  sayCall();
});

async function send(button, { byTimer = false } = {}) {
  const fields = new FormData(moves);
  if (button.name) fields.set(button.name, button.value);
  const response = await post(button.formAction, fields);
  // It is no news that another tab's timer came first.
  const message = byTimer && response?.status === 409 ? "" : await refusalIn(response);
  await refresh();
  if (message) showNotice(refusal, message);
}

// Every open tab counts down from the last move. The server takes whichever call comes first.
function runTimer() {
  const { value: step, dataset } = state();
  if (step === timedStep) return;
  timedStep = step;
  clearTimeout(timer);
  if (!dataset.timer) return;
  timer = setTimeout(() => {
    timedStep = null;
    send(callButton(), { byTimer: true });
  }, dataset.timer * 1000);
}

function sayCall() {
  const { say } = state().dataset;
  if (say && say !== lastSaid && speak?.checked) {
    const utterance = new SpeechSynthesisUtterance(say);
    utterance.lang = moves.dataset.language;
    speechSynthesis.cancel();
    speechSynthesis.speak(utterance);
  }
  lastSaid = say;
}

// iOS lets a page speak only once it has spoken inside a tap, and a call comes after its tap.
function unlockSpeech(event) {
  if (!speak.checked || !event.isTrusted) return;
  speechSynthesis.speak(new SpeechSynthesisUtterance(""));
  document.removeEventListener("click", unlockSpeech);
}

moves.addEventListener("submit", async (event) => {
  event.preventDefault();
  const button = event.submitter;
  // With the step, since the stream can show a move before its own answer comes.
  const move = `${button.formAction} ${button.value} ${state().value}`;
  if (underway.has(move) || (button.dataset.confirm && !confirm(button.dataset.confirm))) return;
  underway.add(move);
  showNotice(refusal, "");
  await tapsSettled();
  await send(button);
  underway.delete(move);
  if (!refusal.hidden) refusal.scrollIntoView({ block: "nearest" });
});

document.addEventListener("click", (event) => {
  const control = event.target.closest("button[form=move], [type=checkbox]");
  if (!control || event.detail === 0) return;
  // The first click's answer can arrive before the second, which would then be a new move.
  if (event.detail > 1 && control.form === moves) event.preventDefault();
  // After a click on Undo, the space bar should still call and not undo again.
  callButton()?.focus({ preventScroll: true });
});

document.addEventListener("keydown", (event) => {
  if (event.repeat && event.key === "Enter") event.preventDefault();
  if (event.key !== " " || !callButton() || event.target.closest("input, select, button, summary")) return;
  event.preventDefault();
  if (!event.repeat) callButton().click();
});

// What this tab is looking at lives in its address, so a reload keeps it.
function look(event) {
  if (event.type === "submit") event.preventDefault();
  const query = new URLSearchParams();
  for (const form of document.querySelectorAll("form.look")) {
    for (const [name, value] of new FormData(form)) if (value) query.set(name, value);
  }
  history.replaceState(null, "", `${location.pathname}?${query}`.replace(/\?$/, ""));
  refresh();
}

for (const form of document.querySelectorAll("form.look")) {
  form.addEventListener("submit", look);
  form.addEventListener("input", look);
}

// After a check, the space bar calls again, and the next number typed replaces this one.
cardBox.form.addEventListener("submit", () => document.getElementById("verdict").focus());
cardBox.addEventListener("focus", () => cardBox.select());

if (speak) {
  speak.disabled = !window.speechSynthesis;
  speak.checked = sessionStorage.getItem("speak") === "true";
  speak.addEventListener("change", () => sessionStorage.setItem("speak", speak.checked));
  document.addEventListener("click", unlockSpeech);
}

// The timer and the voice carry on behind another tab.
followRoom(moves.dataset.events, refresh, { whileHidden: true });
takeTaps(refresh);
keepScreenOn();
