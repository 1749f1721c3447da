// A browser cannot show what is wrong with a field that is folded away, and then does nothing.

document.addEventListener("invalid", ({ target }) => {
  for (let fold = target; (fold = fold.parentElement.closest("details")); ) fold.open = true;
}, { capture: true });
