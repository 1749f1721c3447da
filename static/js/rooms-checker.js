// Large keys for a card's number, in place of the phone's own keyboard.

const box = document.getElementById("card");
const keys = document.querySelector(".keys");

if (keys) {
  keys.hidden = false;
  box.inputMode = "none";
  keys.addEventListener("click", ({ target }) => {
    if (target.matches("button")) box.value = target.value ? box.value + target.value : box.value.slice(0, -1);
  });
}
