// The card form.

// Coming back to the form after Make cards must not deal the same cards a second time.
addEventListener("pageshow", ({ persisted }) => {
  const shuffle = document.querySelector("[name=shuffle]");
  if (!persisted || !shuffle) return;
  shuffle.value = "";
  shuffle.dispatchEvent(new Event("list-changed", { bubbles: true }));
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
