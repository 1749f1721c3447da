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
