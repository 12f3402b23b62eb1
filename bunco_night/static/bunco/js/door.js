// Keeps a volunteer's list up with the other phones, without changing it under her finger.
const search = document.getElementById("search");
const lookAgain = () => htmx.trigger(search, "look-again");
let pressed = false;
let repliesDue = 0;

document.addEventListener("changed", lookAgain);
document.addEventListener("live:swapped", lookAgain);

document.addEventListener("pointerdown", ({ target }) => (pressed = Boolean(target.closest("#found"))));
for (const end of ["pointerup", "pointercancel"]) {
  // The click comes a moment after the finger lifts.
  document.addEventListener(end, () => setTimeout(() => (pressed = false), 120));
}

// htmx loses the reply to a button that has left the page.
document.addEventListener("htmx:beforeSend", ({ target, detail }) => {
  if (target === search) return;
  repliesDue += 1;
  detail.xhr.addEventListener("loadend", () => (repliesDue -= 1));
});

document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  if (detail.requestConfig.elt !== search || !(pressed || repliesDue)) return;
  detail.shouldSwap = false;
  setTimeout(lookAgain, 200);
});

// The next name is typed straight over the last.
search.addEventListener("focus", () => search.select());
search.form.addEventListener("submit", (event) => {
  event.preventDefault();
  search.blur();
});
