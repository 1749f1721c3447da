// A list's pictures in a form: keeps what was chosen and dropped, and says when the list changed.

import { filesIn, isPicture, upload } from "./photo-uploads.js";

const TYPING_PAUSE_MS = 500;
const LIST_FILE = /\.(txt|[ct]sv|xlsx?|ods|docx|json)$/i;
const panel = document.querySelector(".pictures-panel");
const form = panel.closest("form");
const [finding, chosen, rows, faults] =
  ["[data-find]", "[data-chosen]", ".photo-rows", ".photo-faults"].map((each) => panel.querySelector(each));
const made = (tag, properties) => Object.assign(document.createElement(tag), properties);
const isSending = () => Boolean(rows.querySelector(".photo-sending"));
let pause, heldSubmit;

function say(message, kind = "error") {
  faults.appendChild(made("p", { textContent: message })).classList.add("notice", `notice-${kind}`);
  // The paste box and the form's button can both be far from here.
  faults.scrollIntoView({ block: "nearest" });
}

function photos() {
  return [...rows.querySelectorAll(".photo-row")].map((row) => {
    const [picture, name] = [...row.querySelectorAll("input")].map(({ value }) => value);
    return { picture, name, address: row.querySelector("img").src };
  });
}

function rowFor({ picture, name, address }) {
  const row = panel.querySelector("template").content.firstElementChild.cloneNode(true);
  const inputs = row.querySelectorAll("input");
  [inputs[0].value, inputs[1].value] = [picture, name];
  row.querySelector("[data-shown]").append(made("img", { src: address, alt: name }));
  return row;
}

// A browser refills neither hidden fields nor those that came after the page.
function remember() {
  const pictures = { finding: finding.value, chosen: chosen.value, photos: photos() };
  history.replaceState({ ...history.state, pictures }, "");
}

function recall({ persisted }) {
  const pictures = history.state?.pictures;
  if (persisted || !pictures) return;
  [finding.value, chosen.value] = [pictures.finding, pictures.chosen];
  rows.replaceChildren(...pictures.photos.map(rowFor));
  announce();
}

function announce() {
  clearTimeout(pause);
  remember();
  panel.dispatchEvent(new Event("input", { bubbles: true }));
  panel.dispatchEvent(new Event("list-changed", { bubbles: true }));
}

function announceSoon() {
  clearTimeout(pause);
  pause = setTimeout(announce, TYPING_PAUSE_MS);
}

function choose(item, picture) {
  chosen.value = JSON.stringify({ ...JSON.parse(chosen.value || "null"), [item.dataset.word]: picture });
  // A word that is settled leaves its list, so the focus goes on to the next.
  const next = item.closest(".gallery-without") && item.nextElementSibling;
  (next || item).querySelector("[data-pick]").focus();
  announce();
}

/** Resolves to what `upload` does, or to null once the refusal is on the page. */
async function sendShowingProgress(file, { asRow }) {
  const label = panel.dataset.sending.replace("{name}", () => file.name);
  const progress = made("progress", { value: 0, ariaLabel: label });
  const sending = made("li", { className: "photo-sending" });
  sending.append(made("span", { textContent: file.name }), progress);
  rows.append(sending);
  const photo = await upload(file, (share) => { progress.value = share; }).catch(({ message }) => {
    say(message);
    heldSubmit = null;
    faults.querySelector(".notice-info")?.remove();
    return null;
  });
  const isNew = asRow && photo && !photos().some((each) => each.picture === photo.picture && each.name === photo.name);
  sending.replaceWith(...(isNew ? [rowFor(photo)] : []));
  return photo;
}

async function addPhotos(files) {
  faults.replaceChildren();
  const room = Math.max(Number(panel.dataset.mostPhotos) - rows.children.length, 0);
  if (files.length > room) say(panel.dataset.tooMany);
  const sorted = files.sort((a, b) => a.name.localeCompare(b.name, undefined, { numeric: true }));
  const sent = sorted.slice(0, room).map((file) => sendShowingProgress(file, { asRow: true }).then(remember));
  rows.querySelector(".photo-sending")?.scrollIntoView({ block: "center" });
  await Promise.all(sent);
  // Not sooner, or the preview would complain of too few entries.
  announceSoon();
  sendIfHeld();
}

/** An exported list can hold more photos than one request does, so they are sent ahead of it. */
async function withPhotosSentAhead(file) {
  const list = await file.text().then(JSON.parse).catch(() => null);
  const entries = Array.isArray(list) ? list : list?.entries;
  const holding = Array.isArray(entries) ? entries.filter((entry) => entry?.picture?.startsWith?.("data:")) : [];
  if (!holding.length || holding.length > Number(panel.dataset.mostPhotos)) return file;
  faults.replaceChildren();
  await Promise.all(holding.map(async (entry) => {
    const photo = new File([decoded(entry.picture)], String(entry.text));
    entry.picture = (await sendShowingProgress(photo, { asRow: false }))?.picture ?? "";
  }));
  return new File([JSON.stringify(list)], file.name);
}

function decoded(url) {
  try {
    return Uint8Array.from(atob(url.slice(url.indexOf(",") + 1)), (byte) => byte.charCodeAt(0));
  } catch {
    return ""; // Which the site then refuses as damaged, by name.
  }
}

/** Takes the photos among some files, and resolves to those that may be a list. */
export async function takePhotosFrom(files) {
  const pictures = files.filter(isPicture);
  if (pictures.length) addPhotos(pictures);
  const rest = files.filter((file) => !isPicture(file) && !/^(thumbs\.db|desktop\.ini|\..*)$/i.test(file.name));
  // A phone's folder has videos and the like among its photos.
  const others = rest.filter(({ name }) => !pictures.length || LIST_FILE.test(name));
  const strays = rest.filter((file) => !others.includes(file)).map(({ name }) => name);
  if (strays.length) say(panel.dataset.leftOut.replace("{names}", () => strays.join(", ")), "warning");
  return others.length === 1 && /\.json$/i.test(others[0].name) ? [await withPhotosSentAhead(others[0])] : others;
}

/** Sends the form, if its button was pressed while photos were on their way. */
export function sendIfHeld() {
  if (heldSubmit && !isSending()) form.requestSubmit(heldSubmit.submitter);
}

function askForPhotos(isFolder) {
  const picker = made("input", { type: "file", multiple: true, webkitdirectory: isFolder });
  if (!isFolder) picker.accept = "image/*,.heic,.heif";
  picker.addEventListener("change", () => addPhotos([...picker.files].filter((file) => !isFolder || (isPicture(file) && !file.name.startsWith(".")))));
  picker.click();
}

panel.addEventListener("click", ({ target, detail: clicks }) => {
  // The second of a double click would land on whatever the first had put in its place.
  const button = clicks > 1 ? null : target.closest("button");
  if (button?.matches("[data-picture]")) choose(button.closest("[data-word]"), button.dataset.picture);
  if (button?.matches("[data-add-photos]")) askForPhotos(button.dataset.addPhotos === "folder");
  if (button?.matches("[data-find-pictures]")) {
    finding.value = button.dataset.findPictures;
    announce();
  }
  if (button?.matches("[data-remove]")) {
    const row = button.closest("li");
    ((row.nextElementSibling ?? row.previousElementSibling)?.querySelector("button") ?? form.querySelector("textarea, #add-photos"))?.focus();
    row.remove();
    announce();
  }
});
panel.addEventListener("picture-chosen", ({ target, detail }) => choose(target.closest("[data-word]"), detail.picture));
rows.addEventListener("input", announceSoon);
rows.addEventListener("keydown", (event) => event.key === "Enter" && event.target.matches("input") && event.preventDefault());
addEventListener("pageshow", recall);
// Captured, so that no other listener counts the form as sent.
form.addEventListener("submit", (event) => {
  const wasHeld = heldSubmit;
  heldSubmit = isSending() ? event : null;
  if (!heldSubmit) return remember();
  event.preventDefault();
  if (!wasHeld) say(panel.dataset.waiting, "info");
}, { capture: true });

form.addEventListener("dragover", (event) => {
  if (!event.dataTransfer.types.includes("Files")) return;
  event.preventDefault();
  form.classList.add("is-dropping");
});
form.addEventListener("dragleave", () => form.classList.remove("is-dropping"));
form.addEventListener("drop", async (event) => {
  form.classList.remove("is-dropping");
  if (!event.dataTransfer.files.length) return;
  event.preventDefault();
  const files = await filesIn(event.dataTransfer);
  const box = form.querySelector(".list-source");
  // A paste box also takes a list's own file. Without one, the site says what is no picture.
  if (box) box.dispatchEvent(new CustomEvent("files-given", { detail: files }));
  else addPhotos(files);
});
