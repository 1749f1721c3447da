// The page of whoever made a game by link. Each form marked data-move is one of their moves.

import { atTheEnd, game } from "./rooms-by-link.js";
import { pageRefresher, post, refusalIn, showNotice } from "./rooms-live.js";
import { followRoom } from "./rooms-stream.js";

const refusal = document.getElementById("refusal");
const find = document.getElementById("find");
const refresh = pageRefresher(() => atTheEnd(refresh));
const underway = new Set();

document.addEventListener("submit", async (event) => {
  const form = event.target;
  if (!form.matches("[data-move]")) return;
  event.preventDefault();
  const fields = [...new FormData(form)];
  const move = `${form.action} ${fields}`;
  if (underway.has(move)) return;
  underway.add(move);
  showNotice(refusal, "");
  const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  const message = await refusalIn(await post(form.action, [...fields, ["zone", zone]]));
  await refresh();
  if (message) showNotice(refusal, message);
  underway.delete(move);
});

// The first click's answer can arrive before the second, which would then undo it.
document.addEventListener("click", (event) => {
  if (event.detail > 1 && event.target.closest("[data-move] button")) event.preventDefault();
});

find.addEventListener("input", () => {
  history.replaceState(null, "", find.value ? `?${new URLSearchParams({ find: find.value })}` : location.pathname);
  refresh();
});

followRoom(game.events, ({ isGathering }) => {
  if (!isGathering) document.getElementById("pot-luck")?.remove();
  refresh();
});
atTheEnd(refresh);
