// Keeps a room's page in step with the server: regions swapped in place, and what it sends back.

import { fetchWithin, postFields, reasonIn } from "./requests.js";
import { jitter } from "./rooms-stream.js";

const PATIENCE_MS = 15_000;
const JOINS_EVERY_MS = 1000;
const LONGEST_PRESS_MS = 2000;
const shown = new Map();
let pressEnded;

for (const button of document.querySelectorAll("[data-awaits-script]")) button.disabled = false;

// A control that is replaced or moved while it is pressed gets no click.
document.addEventListener("mousedown", ({ target }) => {
  if (!target.closest("button, a, summary")) return;
  pressEnded = new Promise((resolve) => {
    addEventListener("mouseup", () => setTimeout(resolve), { once: true });
    setTimeout(resolve, LONGEST_PRESS_MS);
  });
});

/** Makes a listener that waits for any press to end before it redraws the page. */
export const betweenPresses = (redraw) => async (state) => {
  await pressEnded;
  redraw(state);
};

export function showNotice(element, text) {
  element.textContent = text;
  element.hidden = !text;
}

/** `html` comes from the server's templates, which have escaped every name and entry. */
export function swap(id, html) {
  const region = document.getElementById(id);
  if ((shown.get(id) ?? region.innerHTML) === html) return;
  shown.set(id, html);
  const focused = region.contains(document.activeElement) && document.activeElement.id;
  region.innerHTML = html;
  if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
}

/** Makes a function that fetches this page again and swaps in its [data-live] regions. */
export function pageRefresher(afterwards = () => {}) {
  let running = Promise.resolve();
  let queued = null;

  async function fetchAndSwap() {
    queued = null;
    try {
      const response = await fetchWithin(PATIENCE_MS, location.href, { headers: { "X-Room-Refresh": "1" } });
      if ([403, 404].includes(response.status)) return location.reload();
      if (!response.ok) throw new Error(response.statusText);
      const page = new DOMParser().parseFromString(await response.text(), "text/html");
      // A room's language can change under its board.
      if (page.querySelector(".board-page") && page.documentElement.lang !== document.documentElement.lang) return location.reload();
      await pressEnded;
      for (const region of page.querySelectorAll("[data-live]")) swap(region.id, region.innerHTML);
    } catch {
      return void setTimeout(refresh, jitter(2000));
    }
    afterwards();
  }

  // One fetch at a time, and one more for whatever changed while it ran.
  function refresh() {
    queued ??= running = running.then(fetchAndSwap);
    return queued;
  }

  return refresh;
}

/** Makes a listener for a screen's events. A move is shown at once, and joins once a second. */
export function joinsInBatches(refresh) {
  let shownSequence, timer;
  function refreshNow() {
    clearTimeout(timer);
    timer = null;
    refresh();
  }
  return ({ sequence }) => {
    if (sequence !== shownSequence) refreshNow();
    else timer ??= setTimeout(refreshNow, JOINS_EVERY_MS);
    shownSequence = sequence;
  };
}

/** The response, or null if the server could not be reached. */
export function post(url, fields) {
  const body = new URLSearchParams(fields);
  body.set("csrfmiddlewaretoken", document.querySelector("[name=csrfmiddlewaretoken]").value);
  return postFields(url, body).catch(() => null);
}

/** What to tell someone whose request got this response. Empty if all went well. */
export async function refusalIn(response) {
  if (response?.ok) return "";
  if ([403, 404].includes(response?.status)) {
    location.reload();
    return "";
  }
  const { failed, tooOften } = document.getElementById("refusal").dataset;
  const reason = await reasonIn(response);
  if (reason || response?.status !== 429) return reason || failed;
  return tooOften.replace("{minutes}", Math.ceil(response.headers.get("Retry-After") / 60) || 1);
}

/** Browsers allow this only on https and localhost, and Safari only inside a tap. */
export function keepScreenOn() {
  let lock;
  async function ask() {
    if (document.hidden || lock?.released === false) return;
    lock = await navigator.wakeLock?.request("screen").catch(() => null);
  }
  // iOS sends no click for a tap on plain text, such as the board.
  for (const type of ["visibilitychange", "pointerup", "click", "keydown"]) document.addEventListener(type, ask);
  ask();
}
