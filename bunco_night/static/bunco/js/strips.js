// The sponsors take turns along the foot of the board. The count runs on from one gap to the next,
// so that those at the end of a long list are reached.
const SECONDS_A_TURN = 8;
let turn = 0;

function show() {
  const strips = [...document.querySelectorAll("#strips .strip")];
  strips.forEach((strip, place) => {
    strip.classList.toggle("waits", place !== turn % strips.length);
  });
}

function next() {
  if (!document.querySelector("#strips .strip") || document.querySelector('#hold[aria-pressed="true"]')) return;
  turn += 1;
  show();
}

document.addEventListener("live:swapped", show);
setInterval(next, SECONDS_A_TURN * 1000);
