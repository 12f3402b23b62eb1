// Takes the computer's turns, slowly enough to watch. The server makes each roll only once.
const MILLISECONDS_A_ROLL = 1100;
// Long enough to undo the computer's rolls back to one's own.
const MILLISECONDS_AFTER_UNDO = 4000;
let resumesAt = 0;

document.getElementById("undo").addEventListener("click", () => {
  resumesAt = performance.now() + MILLISECONDS_AFTER_UNDO;
});

setInterval(() => {
  const paused = performance.now() < resumesAt || document.querySelector(".between-rounds, .out-of-touch, dialog[open]");
  // Not requestSubmit, which Safari 15 lacks.
  if (!paused && document.querySelector("#roll[data-computer]")) htmx.trigger("#turn", "submit");
}, MILLISECONDS_A_ROLL);
