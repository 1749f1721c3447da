import "./clocks.js";

const download = document.getElementById("csv");
download.search = new URLSearchParams({ zone: Intl.DateTimeFormat().resolvedOptions().timeZone });

const printButton = document.getElementById("print");
printButton.hidden = false;
printButton.addEventListener("click", () => print());

// A name that is typed but not yet saved is printed too.
document.querySelector(".results").addEventListener("input", ({ target }) => {
  target.closest("td").querySelector(".printed-name").textContent = target.value;
});
