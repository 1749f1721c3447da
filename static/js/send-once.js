// A double click on a form marked data-send-once would make its set, cards or list twice.

import "./unfold-mistakes.js";

// Not for ever, because the user may stop the request and want to send it again.
const PAUSE_MS = 5000;
let sentAt = -Infinity;

document.addEventListener("submit", (event) => {
  if (event.defaultPrevented || !event.target.matches("[data-send-once]")) return;
  if (event.timeStamp - sentAt < PAUSE_MS) event.preventDefault();
  else sentAt = event.timeStamp;
});
addEventListener("pageshow", () => { sentAt = -Infinity; });
