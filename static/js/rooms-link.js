// A player's card in a game by link.

import { atTheEnd, game } from "./rooms-by-link.js";
import { keepWordsWhole } from "./rooms-fit.js";
import { betweenPresses, pageRefresher, showNotice, swap } from "./rooms-live.js";
import { hearAnswers, showMarks } from "./rooms-marks.js";
import { followRoom, jitter } from "./rooms-stream.js";

const cards = document.getElementById("cards");
const buttons = [...cards.querySelectorAll("button")];
const place = document.getElementById("place");
const addNote = document.getElementById("add-note");
// Answers, events and fetched pages can overtake each other, so only what is newer is drawn.
let revision = -1;
let race = { version: -1 };

function showCard(card) {
  if (card.lost) showNotice(document.getElementById("refusal"), card.lost);
  if (card.owners) showRace(card);
  if (card.revision < revision) return;
  revision = card.revision;
  if (card.owners) return;
  showMarks((position) => card.marked.includes(position));
  for (const button of buttons) button.parentNode.classList.toggle("is-winning", card.winning.includes(Number(button.value)));
  say("won", card.won);
  say("aim", card.aim);
}

function say(id, text) {
  const line = document.getElementById(id);
  if (line.textContent !== text) showNotice(line, text);
}

function showRace(news) {
  if (news.version >= race.version) race = news;
  say("won", document.querySelector("#leaders .winner")?.textContent.trim() ?? "");
  showMarks((position) => race.owners[position]?.side === Number(cards.dataset.side));
  for (const button of buttons) {
    const owner = race.owners[button.value];
    const square = button.parentNode;
    square.classList.toggle("is-taken", Boolean(owner));
    square.querySelector(".initial")?.remove();
    if (!owner) continue;
    square.style.setProperty("--side", owner.colour);
    const badge = Object.assign(document.createElement("bdi"), { className: "initial", textContent: owner.initial });
    badge.setAttribute("role", "img");
    badge.setAttribute("aria-label", owner.name);
    button.append(badge);
  }
}

const showOwn = () => showCard(JSON.parse(document.querySelector("[data-state]").dataset.state));
const refresh = pageRefresher(showOwn);

function onOwn(own) {
  if (!own) return location.reload();
  const [number, latest] = own;
  place.textContent = number ? place.dataset.sentence.replace("{place}", number) : "";
  // Another of this player's devices has changed the card, unless an answer is about to say so.
  if (latest > revision) setTimeout(() => latest > revision && refresh(), 300);
}

function onState(state) {
  if (state.step > game.step) return void setTimeout(() => location.reload(), jitter(600));
  // The latest event may date from before the end, when the race had no winner yet.
  if (state.version <= openedAt) return;
  swap("leaders", state.leaders);
  if (state.owners) showRace(state);
}

function aimNoteAt(position) {
  const today = new Date(Date.now() - new Date().getTimezoneOffset() * 60_000);
  addNote.search = new URLSearchParams({ position, date: today.toISOString().slice(0, 10) });
}

for (const button of buttons) {
  button.addEventListener("click", () => {
    aimNoteAt(button.value);
    if (race.owners) showNotice(document.getElementById("refusal"), "");
  });
}
aimNoteAt("");
showOwn();
const openedAt = race.version;
hearAnswers(betweenPresses(showCard));
followRoom(game.events, betweenPresses(onState), { onOwn });
atTheEnd(() => location.reload());
keepWordsWhole(cards);
