// A long word on a phone's card gets smaller before it is broken. Only the browser knows its font.

const SMALLEST_PX = 9;

function fit(square) {
  square.style.cssText = "overflow-wrap: normal; word-break: normal; -webkit-hyphens: manual; hyphens: manual";
  const overflows = () => square.scrollWidth > square.clientWidth;
  const usual = parseFloat(getComputedStyle(square).fontSize);
  for (let size = usual - 0.5; size >= SMALLEST_PX && overflows(); size -= 0.5) {
    square.style.fontSize = `${size}px`;
  }
  if (overflows()) square.style.cssText = "";
}

export function keepWordsWhole(cards) {
  const fitAll = () => cards.querySelectorAll(".card-words button").forEach(fit);
  addEventListener("resize", fitAll);
  fitAll();
}
