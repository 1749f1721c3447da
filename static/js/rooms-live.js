// Keeps a room's page in step with the server: one event stream, and regions swapped in place.

// The server sends a heartbeat every 15 seconds.
const SILENCE_MS = 35_000;
const shown = new Map();

export const jitter = (ms) => ms * (0.5 + Math.random());

export function showNotice(element, text) {
  element.textContent = text;
  element.hidden = !text;
}

/** Calls `onState` with the room's state now, at each change, and after each reconnection. */
export function followRoom(url, onState) {
  const offline = document.getElementById("offline");
  let source, timer;

  function connect() {
    source?.close();
    source = new EventSource(url);
    source.onmessage = (event) => {
      heard();
      const state = JSON.parse(event.data);
      if (state.gone) location.reload();
      else onState(state);
    };
    source.addEventListener("heartbeat", heard);
    source.onerror = lost;
    expectWord();
  }

  // A connection can die without a sound, as when a phone leaves the Wi-Fi.
  function expectWord() {
    clearTimeout(timer);
    timer = setTimeout(lost, SILENCE_MS);
  }

  function heard() {
    offline.hidden = true;
    expectWord();
  }

  function lost() {
    const refused = source.readyState === EventSource.CLOSED;
    source.close();
    offline.hidden = false;
    clearTimeout(timer);
    // Phones that lost the server together should not all come back together.
    timer = setTimeout(connect, jitter(2000));
    if (refused) reloadIfShutOut();
  }

  addEventListener("offline", lost);
  addEventListener("online", connect);
  document.addEventListener("visibilitychange", () => document.hidden || connect());
  connect();
}

/** The reloaded page says why: the room is gone, or this browser is no longer part of it. */
async function reloadIfShutOut() {
  const response = await fetch(location.href, { method: "HEAD" }).catch(() => null);
  if ([403, 404].includes(response?.status)) location.reload();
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
      const response = await fetch(location.href, { signal: AbortSignal.timeout(15_000) });
      if ([403, 404].includes(response.status)) return location.reload();
      if (!response.ok) throw new Error(response.statusText);
      const page = new DOMParser().parseFromString(await response.text(), "text/html");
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

/** The response, or null if the server could not be reached. */
export function post(url, fields) {
  const body = new URLSearchParams(fields);
  body.set("csrfmiddlewaretoken", document.querySelector("[name=csrfmiddlewaretoken]").value);
  return fetch(url, { method: "POST", body, signal: AbortSignal.timeout(15_000) }).catch(() => null);
}

/** What to tell someone whose request got this response. Empty if all went well. */
export async function refusalIn(response) {
  if (response?.ok) return "";
  if ([403, 404].includes(response?.status)) {
    location.reload();
    return "";
  }
  const { failed, tooOften } = document.getElementById("refusal").dataset;
  if (response?.status === 429) {
    return tooOften.replace("{minutes}", Math.ceil(response.headers.get("Retry-After") / 60) || 1);
  }
  const isExplained = response?.status < 500 && response.headers.get("Content-Type")?.startsWith("text/plain");
  return isExplained ? response.text() : failed;
}

/** Browsers allow this only on https and localhost. */
export function keepScreenOn() {
  const ask = () => document.hidden || navigator.wakeLock?.request().catch(() => {});
  document.addEventListener("visibilitychange", ask);
  ask();
}
