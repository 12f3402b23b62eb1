// Fits up to six tables on a tablet, whatever their names. No word is cut or split: its print shrinks.
const SMALLEST_PIXELS = 9;
// Past this many screens, as on a phone or with more tables, it scrolls whatever is done.
const MOST_TO_SQUEEZE = 1.5;
const pad = document.getElementById("pad");
const sizeOf = (button) => parseFloat(getComputedStyle(button).fontSize);
const overflows = (button) => [button, ...button.children].some((box) => box.scrollWidth > box.clientWidth);

// All at once, a pixel at a time, since each change of size lays the page out again.
function shrinkLongWords() {
  let buttons = [...pad.querySelectorAll("#keys button")];
  for (const button of buttons) button.style.fontSize = "";
  while ((buttons = buttons.filter((button) => overflows(button) && sizeOf(button) > SMALLEST_PIXELS)).length) {
    buttons.map(sizeOf).forEach((size, place) => (buttons[place].style.fontSize = `${Math.ceil(size) - 1}px`));
  }
}

// Once tight it stays so, or the keys would move at every win.
function fit() {
  shrinkLongWords();
  const screens = document.documentElement.scrollHeight / innerHeight;
  if (screens <= 1 || screens > MOST_TO_SQUEEZE || pad.classList.contains("tight")) return;
  pad.classList.add("tight");
  shrinkLongWords();
}

// After winners.js has drawn whatever the news or the tap changed.
for (const news of ["live:swapped", "click"]) document.addEventListener(news, fit);
addEventListener("resize", () => {
  pad.classList.remove("tight");
  fit();
});
fit();
