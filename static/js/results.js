import "./clocks.js";

const download = document.getElementById("csv");
download.search = new URLSearchParams({ zone: Intl.DateTimeFormat().resolvedOptions().timeZone });

const printButton = document.getElementById("print");
printButton.hidden = false;
printButton.addEventListener("click", () => print());
