// After any button, the element marked data-looks-again fetches its part of the page afresh.
const looker = document.querySelector("[data-looks-again]");
let pressed = false;
let repliesDue = 0;

const lookAgain = () => looker && htmx.trigger(looker, "look-again");
document.addEventListener("changed", lookAgain);
document.addEventListener("live:swapped", lookAgain);

document.addEventListener("pointerdown", ({ target }) => (pressed = Boolean(target.closest("button, a"))));
for (const end of ["pointerup", "pointercancel"]) {
  // The click comes a moment after the finger lifts.
  document.addEventListener(end, () => setTimeout(() => (pressed = false), 120));
}

document.addEventListener("htmx:beforeSend", ({ target, detail }) => {
  if (target === looker) return;
  repliesDue += 1;
  detail.xhr.addEventListener("loadend", () => (repliesDue -= 1));
});

// A swap would eat the tap under a finger, and htmx loses the reply to a button that has left the page.
document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  if (detail.requestConfig.elt !== looker || !(pressed || repliesDue)) return;
  detail.shouldSwap = false;
  setTimeout(lookAgain, 200);
});
