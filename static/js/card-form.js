// The card form.

// Coming back to the form after Make cards must not deal the same cards a second time.
addEventListener("pageshow", ({ persisted }) => {
  const shuffle = document.querySelector("[name=shuffle]");
  if (!persisted || !shuffle) return;
  shuffle.value = "";
  shuffle.dispatchEvent(new Event("list-changed", { bubbles: true }));
});

// The logo and the free square's picture are in hidden fields, which Back does not refill.
document.addEventListener("picture-chosen", ({ target, detail }) => {
  if (!target.closest(".picture-input")) return;
  const picked = { ...history.state?.picked, [target.id]: detail };
  history.replaceState({ ...history.state, picked }, "");
});
addEventListener("pageshow", ({ persisted }) => {
  for (const [id, detail] of Object.entries((!persisted && history.state?.picked) || {})) {
    document.getElementById(id).dispatchEvent(new CustomEvent("picture-chosen", { bubbles: true, detail }));
  }
});

// With names and no number, there is a card for each. A number that the maker chose stays.
const { count, names } = document.querySelector(".maker").elements;
let isCountChosen = count.value !== "" && (count.value !== count.dataset.usual || names.value !== "");

function followNames() {
  const hasNames = names.value.trim() !== "";
  count.required = !hasNames;
  count.placeholder = hasNames ? count.dataset.forNames : "";
  if (!isCountChosen) count.value = hasNames ? "" : count.dataset.usual;
}

count.addEventListener("input", () => { isCountChosen = count.value !== ""; });
names.addEventListener("input", followNames);
if (names.value) followNames();

// A game's ready deck fills an empty box, and leaves with the game unless it has been changed.
const { text: box, source } = document.querySelector(".maker").elements;
const decks = [...document.querySelectorAll("[data-deck]")];

function followGame() {
  const isOwn = box.value.trim() && !decks.some(({ content }) => content.textContent === box.value);
  const deck = decks.find(({ dataset }) => dataset.deck === source.value)?.content.textContent ?? "";
  if (isOwn || box.value === deck) return;
  box.value = deck;
  box.form.querySelector(".reading-controls")?.remove();
}

document.querySelector(".source-choice").addEventListener("change", followGame, { capture: true });
// On a slow link, a game can be chosen before this script has come.
if (!box.value) followGame();

const adder = document.getElementById("add-to-deck");
// The search and the new picture's name are in the deck's language.
adder.addEventListener("click", () => {
  adder.dataset.language = document.querySelector(".gallery")?.dataset.language ?? document.documentElement.lang;
});
adder.addEventListener("picture-chosen", ({ detail: { picture, name } }) => {
  box.value = `${box.value.trimEnd()}\n${picture} ${name}\n`.trimStart();
  // Selected, so that typing renames it.
  box.focus();
  box.setSelectionRange(box.value.length - name.length - 1, box.value.length - 1);
  box.scrollTop = box.scrollHeight;
  box.dispatchEvent(new Event("input", { bubbles: true }));
});
