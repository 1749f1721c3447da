import { keepWordsWhole } from "./rooms-fit.js";
import { keepScreenOn, post, refusalIn, showNotice, swap } from "./rooms-live.js";
import { enterRound, sendMarks } from "./rooms-marks.js";
import { followRoom } from "./rooms-stream.js";

const cards = document.getElementById("cards");
const claim = document.getElementById("claim");
const refusal = document.getElementById("refusal");
const player = Number(cards.dataset.player);
let needsMarks = false;

function showVerdict(verdict) {
  for (const notice of claim.querySelectorAll("[data-verdict]")) {
    notice.hidden = notice.dataset.verdict !== verdict;
  }
}

claim.addEventListener("submit", async (event) => {
  event.preventDefault();
  const button = claim.querySelector("button");
  if (button.hasAttribute("aria-disabled")) return;
  button.setAttribute("aria-disabled", true);
  showNotice(refusal, "");
  // A claim that is not judged by the marks must not wait for them.
  if (needsMarks) await sendMarks();
  const response = await post(claim.action, []);
  if (response?.ok) showVerdict(await response.text());
  else showNotice(refusal, await refusalIn(response));
  setTimeout(() => button.removeAttribute("aria-disabled"), 1000);
});

followRoom(cards.dataset.events, (state) => {
  if (state.removed.includes(player)) return location.reload();
  needsMarks = state.needsMarks;
  enterRound(state.round);
  for (const [id, html] of Object.entries(state.regions)) swap(id, html);
  showVerdict(state.verdicts[player]);
  showNotice(refusal, "");
  document.getElementById("another").hidden = cards.children.length >= state.cardsEach;
});
keepWordsWhole(cards);
keepScreenOn();
