const button = document.querySelector("#print-sheet");
button.hidden = false;
button.addEventListener("click", () => print());

// The set page's Print button asks for the dialog at once, unless there is a warning to read first.
if (location.hash === "#print") {
  history.replaceState(null, "", location.pathname + location.search);
  if (!document.querySelector(".notice-warning")) addEventListener("load", () => print());
}
