// Requests that give up in time, and the server's reason when it refuses one.

// Longer than the server waits for a locked database, so that its reason has time to arrive.
const WRITE_PATIENCE_MS = 30_000;

/** `fetch`, with a limit on the wait. AbortSignal.timeout would need iOS 16. */
export function fetchWithin(ms, url, options = {}) {
  const patience = new AbortController();
  setTimeout(() => patience.abort(), ms);
  options.signal?.addEventListener("abort", () => patience.abort());
  return fetch(url, { ...options, signal: patience.signal });
}

/** The header tells the server that a script will show its answer. */
export function postFields(url, body) {
  return fetchWithin(WRITE_PATIENCE_MS, url, { method: "POST", body, headers: { "X-Requested-With": "fetch" } });
}

/** The sentence that came with a refusal. Empty if there was no answer, or it was a whole page. */
export async function reasonIn(response) {
  const isExplained = response?.headers.get("Content-Type")?.startsWith("text/plain");
  return isExplained ? response.text().catch(() => "") : "";
}
