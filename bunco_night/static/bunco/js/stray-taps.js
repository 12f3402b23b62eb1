// A tap meant for one screen must not land on the next, so a new screen takes none for a moment.
import { madeOn } from "./tally.js";

const MILLISECONDS_OF_A_DOUBLE_TAP = 500;
const timers = {};
let showing = JSON.stringify(madeOn());

function pause(state) {
  document.body.classList.add(state);
  clearTimeout(timers[state]);
  timers[state] = setTimeout(() => document.body.classList.remove(state), MILLISECONDS_OF_A_DOUBLE_TAP);
}

document.addEventListener("click", ({ target }) => {
  if (target.id === "finish") pause("just-finished");
  if (target.id === "start") pause("just-opened");
});

document.addEventListener("live:swapped", () => {
  const now = JSON.stringify(madeOn());
  if (now === showing) return;
  showing = now;
  pause("just-finished");
  pause("just-opened");
  // They were about a tally that has gone.
  for (const dialog of document.querySelectorAll("dialog[open]")) dialog.close();
});
