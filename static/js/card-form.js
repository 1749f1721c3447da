// Coming back to the form after Make cards must not deal the same cards a second time.

addEventListener("pageshow", ({ persisted }) => {
  const shuffle = document.querySelector("[name=shuffle]");
  if (!persisted || !shuffle) return;
  shuffle.value = "";
  shuffle.dispatchEvent(new Event("list-changed", { bubbles: true }));
});
