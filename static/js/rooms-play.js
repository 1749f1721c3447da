import { keepWordsWhole } from "./rooms-fit.js";
import { betweenPresses, keepScreenOn, post, refusalIn, showNotice, swap } from "./rooms-live.js";
import { enterRound, sendMarks } from "./rooms-marks.js";
import { followRoom, jitter } from "./rooms-stream.js";

const cards = document.getElementById("cards");
const claim = document.getElementById("claim");
const claimButton = claim.querySelector("button");
const refusal = document.getElementById("refusal");
const player = Number(cards.dataset.player);
const another = document.getElementById("another");
const firstRound = Number(cards.dataset.round);
let needsMarks = "needsMarks" in cards.dataset;
let shownWins = "{}";
let isFirstState = true;

function showVerdict(verdict) {
  for (const notice of claim.querySelectorAll("[data-verdict]")) {
    notice.hidden = notice.dataset.verdict !== verdict;
  }
}

/** `wins` has the winning squares of each of this player's winning cards, by number. */
function showWins(wins = {}) {
  if (JSON.stringify(wins) === shownWins) return;
  shownWins = JSON.stringify(wins);
  for (const frame of cards.children) {
    const squares = frame.querySelectorAll(".square");
    squares.forEach((square, position) => {
      const isWinning = wins[frame.dataset.card]?.includes(position) && !square.matches(".is-blank");
      square.classList.toggle("is-winning", Boolean(isWinning));
    });
  }
  const won = [...cards.children].filter((frame) => frame.dataset.card in wins);
  if (!won.length) return;
  claim.querySelector("[data-won]").textContent = won.map((frame) => frame.querySelector("caption").textContent).join(" · ");
  won[0].scrollIntoView({ block: "center" });
}

async function sendClaim() {
  // A claim that is not judged by the marks must not wait for them.
  if (needsMarks && !(await sendMarks())) return showVerdict("unsent");
  claim.querySelector("[data-verdict=unsent]").hidden = true;
  const response = await post(claim.action, []);
  if (response?.ok) showVerdict(await response.text());
  else showNotice(refusal, await refusalIn(response));
}

claim.addEventListener("submit", async (event) => {
  event.preventDefault();
  if (claimButton.hasAttribute("aria-disabled")) return;
  claimButton.setAttribute("aria-disabled", true);
  showNotice(refusal, "");
  await sendClaim();
  setTimeout(() => claimButton.removeAttribute("aria-disabled"), 1000);
});

function onState(state) {
  if (state.removed.includes(player)) return location.reload();
  needsMarks = state.needsMarks;
  if (!cards.children.length && state.round > firstRound && !state.locked) return another.querySelector("button").click();
  if (state.dealsAfresh && state.round !== firstRound) return void setTimeout(() => location.reload(), jitter(600));
  enterRound(state.round);
  for (const [id, html] of Object.entries(state.regions)) swap(id, html);
  // WebKit drops a click whose text node has gone, as it would with textContent.
  claimButton.firstChild.data = document.querySelector(".prizes").dataset.shout;
  // The first can come after the answer to a claim, so it takes nothing down.
  if (!isFirstState || player in state.verdicts) showVerdict(state.verdicts[player]);
  if (!isFirstState) showNotice(refusal, "");
  showWins(state.wins[player]);
  isFirstState = false;
  another.hidden = state.locked || cards.children.length >= state.cardsEach;
}

followRoom(cards.dataset.events, betweenPresses(onState));
keepWordsWhole(cards);
keepScreenOn();
