// Large keys for a card's number, in place of the phone's own keyboard.

const box = document.getElementById("card");
const keys = document.querySelector(".keys");

if (keys) {
  keys.hidden = false;
  box.inputMode = "none";
  keys.addEventListener("click", ({ target }) => {
    if (!target.matches("button")) return;
    const key = target.value;
    if (!key) box.value = box.value.slice(0, -1);
    else if (/\d/.test(key)) box.value += key;
    // A letter goes before the number, whenever it is pressed.
    else box.value = key + box.value.replace(/\D/g, "");
  });
}
