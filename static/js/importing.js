// The paste box: takes a dropped file, checks sizes before sending, says when the list changed,
// and keeps the corrections to its reading for Back.

import { sendIfHeld, takePhotosFrom } from "./picture-panel.js";
import { isSong, pathsOf } from "./sound-files.js";

const TYPING_PAUSE_MS = 350;
const CORRECTIONS = ".reading-controls [name]";

// Only their names are sent. A cover that lies among them is no entry.
const playlistOf = (songs) => new File([pathsOf(songs).join("\n")], "songs.m3u8");

function watch(source) {
  const form = source.closest("form");
  const box = source.querySelector("textarea");
  const picker = source.querySelector("input[type=file]");
  const sizeError = source.querySelector("[data-size-error]");
  const maxBytes = Number(source.dataset.maxBytes);
  let pause;
  let wereOpen;

  const textFits = () => new Blob([box.value]).size <= maxBytes;

  function say(message) {
    sizeError.textContent = message;
    sizeError.hidden = !message;
  }

  function announce() {
    clearTimeout(pause);
    say(textFits() ? "" : source.dataset.tooLarge);
    remember();
    if (textFits()) source.dispatchEvent(new Event("list-changed", { bubbles: true }));
  }

  function announceSoon() {
    clearTimeout(pause);
    pause = setTimeout(announce, TYPING_PAUSE_MS);
  }

  // A browser refills only the fields that the page came with, and these came later.
  function remember() {
    const names = [...form.querySelectorAll(CORRECTIONS)].map(({ name }) => name);
    const corrections = [...new FormData(form)].filter(([name]) => names.includes(name));
    history.replaceState({ ...history.state, corrections }, "");
  }

  function recall() {
    if (form.querySelector(CORRECTIONS)) return;
    const holder = Object.assign(document.createElement("div"), { className: "reading-controls" });
    for (const [name, value] of history.state?.corrections ?? []) {
      holder.append(Object.assign(document.createElement("input"), { type: "hidden", name, value }));
    }
    form.querySelector(".list-reading").append(holder);
  }

  // Choices made for one source would misread the next.
  function startAfresh() {
    form.querySelector(".reading-controls")?.remove();
    form.querySelector(".reading-file")?.remove();
  }

  // A role passes to the column that is given it, and the one that had it is worked out again.
  function handOver(chosen) {
    for (const other of form.querySelectorAll(".reading-table select")) {
      if (other !== chosen && other.value === chosen.value && chosen.value !== "none") other.value = "";
    }
  }

  async function takeFiles(files) {
    picker.value = "";
    const songs = files.filter(isSong);
    const [file, another] = songs.length ? [playlistOf(songs)] : await takePhotosFrom(files);
    if (!file) return;
    if (another) return say(source.dataset.oneFile);
    if (file.size > maxBytes) {
      return say(`${source.dataset.notTaken.replace("{name}", () => file.name)} ${source.dataset.tooLarge}`);
    }
    const holder = new DataTransfer();
    holder.items.add(file);
    picker.files = holder.files;
    startAfresh();
    announce();
    sendIfHeld();
  }

  function holdBackIfTooLarge(event) {
    if (textFits()) return;
    event.preventDefault();
    say(source.dataset.tooLarge);
    if (event.type === "submit") box.focus();
  }

  box.addEventListener("input", announceSoon);
  box.addEventListener("paste", () => {
    const replacesAll = box.selectionEnd - box.selectionStart === box.value.length;
    if (replacesAll && !form.querySelector(".reading-file")) startAfresh();
  });
  form.addEventListener("input", ({ target }) => target.matches("[data-split-at]") && announceSoon());
  form.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || !event.target.matches("[data-split-at]")) return;
    event.preventDefault();
    announce();
  });
  picker.multiple = true;
  picker.addEventListener("change", () => takeFiles([...picker.files]));
  source.addEventListener("files-given", ({ detail }) => takeFiles(detail));
  // After Back, a browser can refill the fields of a fresh page without any event of theirs.
  addEventListener("pageshow", ({ persisted }) => {
    const switched = form.querySelector("[type=radio]:checked:not([checked])");
    const refilled = picker.files.length || box.value !== box.defaultValue;
    if (persisted || !(switched || refilled)) return;
    if (refilled) recall();
    announce();
  });
  form.addEventListener("submit", remember);
  form.addEventListener("submit", holdBackIfTooLarge);
  form.addEventListener("htmx:beforeRequest", holdBackIfTooLarge);
  // The controls stay open through a refresh, since the focus may be among them.
  form.addEventListener("htmx:beforeSwap", () => { wereOpen = form.querySelector(".reading-controls")?.open; });
  form.addEventListener("htmx:afterSwap", () => {
    if (wereOpen) form.querySelector("details.reading-controls")?.setAttribute("open", "");
  });
  form.addEventListener("htmx:responseError", ({ detail }) => {
    say(detail.xhr.status === 429 ? source.dataset.throttled : source.dataset.failed);
  });
  // Captured, so that the file is gone before a page's own listener sends the form.
  form.addEventListener("change", ({ target }) => {
    if (!target.closest(".list-reading") || target.matches("[data-split-at]")) return;
    if (target.closest(".reading-table")) handOver(target);
    if (target.matches("[data-separator]")) form.querySelector("[data-split-at]").value = "";
    if (target.matches("[data-forget-file]")) {
      picker.value = "";
      startAfresh();
      box.focus();
    }
    announce();
  }, { capture: true });
}

document.querySelectorAll(".list-source").forEach(watch);
