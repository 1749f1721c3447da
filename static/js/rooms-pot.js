// A player's page while a pot luck's squares are sent in. Only the deal reloads it, so typing is safe.

import { atTheEnd, game } from "./rooms-by-link.js";
import { betweenPresses, pageRefresher, swap } from "./rooms-live.js";
import { followRoom, jitter } from "./rooms-stream.js";

const refresh = pageRefresher(() => atTheEnd(refresh));
// After a refusal the address is the form's, and reloading that would send it again.
const reopen = () => location.replace(location.pathname.replace(/squares\/$/, ""));

function onState(state) {
  if (!state.isGathering) return void setTimeout(reopen, jitter(600));
  swap("leaders", state.leaders);
  if (state.step > game.step) refresh();
  game.step = Math.max(game.step, state.step);
}

followRoom(game.events, betweenPresses(onState), { onOwn: (own) => own || reopen() });
atTheEnd(refresh);
