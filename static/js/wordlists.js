// The editing tables: go to the first mistake, and ask before unsaved changes are left behind.

const form = document.querySelector(".list-rows");
const mistake = form.querySelector("[aria-invalid]");
let unsaved = Boolean(mistake);

mistake?.focus();
form.addEventListener("input", () => { unsaved = true; });
form.addEventListener("submit", () => { unsaved = false; });
window.addEventListener("beforeunload", (event) => {
  if (unsaved) event.preventDefault();
});
