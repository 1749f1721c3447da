// Calling by hand. Taps queue up and go in order, so that a slow link loses none.

import { post, refusalIn, showNotice } from "./rooms-live.js";
import { jitter } from "./rooms-stream.js";

const pad = document.getElementById("pad");
const refusal = document.getElementById("refusal");
const keys = new Map([...pad.querySelectorAll("button")].map((key) => [key.value, key]));
const state = () => document.getElementById("move").elements.step.dataset;
const storageKey = `taps:${location.pathname}`;

const unsent = JSON.parse(sessionStorage.getItem(storageKey)) ?? [];
const store = () => sessionStorage.setItem(storageKey, JSON.stringify(unsent));
let sending = Promise.resolve();
let settled = sending;

async function sendUnsent() {
  let heldUpBy = "";
  while (unsent.length) {
    const response = await post(pad.dataset.taps, unsent[0]);
    const reason = await refusalIn(response);
    if (reason || refusal.textContent === heldUpBy) showNotice(refusal, reason);
    if (response?.ok || [400, 409].includes(response?.status)) {
      unsent.shift();
      store();
    } else {
      heldUpBy = response ? reason : pad.dataset.heldUp;
      showNotice(refusal, heldUpBy);
      await new Promise((resume) => setTimeout(resume, jitter(1500)));
    }
  }
}

/** The keys are never replaced, since a key that goes while it is pressed gets no click. */
export function lightPad() {
  if (pad.dataset.mode !== state().mode) return location.reload();
  const called = state().called.split(" ");
  const isCalled = new Set(called);
  for (const [place, key] of keys) {
    const pressed = String(isCalled.has(place));
    if (key.getAttribute("aria-pressed") !== pressed) key.setAttribute("aria-pressed", pressed);
    key.classList.toggle("is-latest", place === called[called.length - 1]);
  }
}

/** Any other move waits for this, so that Undo takes back the latest tap. */
export const tapsSettled = () => settled;

export function takeTaps(refresh) {
  function send() {
    const tapped = unsent.map(({ item }) => keys.get(item));
    for (const key of tapped) key?.classList.add("is-sending");
    sending = sending.then(sendUnsent);
    settled = sending.then(refresh).then(() => {
      for (const key of tapped) key?.classList.remove("is-sending");
    });
  }

  pad.addEventListener("click", (event) => {
    const key = event.target.closest("button");
    if (!key || key.classList.contains("is-sending")) return;
    if (!unsent.length) showNotice(refusal, "");
    unsent.push({ item: key.value, round_id: state().round });
    store();
    send();
  });
  if (keys.size && unsent.length) send();
}
