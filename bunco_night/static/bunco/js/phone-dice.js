// Takes the computer's turns, slowly enough to watch. The server makes each roll only once.
const MILLISECONDS_A_ROLL = 1100;

setInterval(() => {
  const paused = document.querySelector(".between-rounds, .out-of-touch, dialog[open]");
  if (!paused) document.querySelector("#roll[data-computer]")?.form.requestSubmit();
}, MILLISECONDS_A_ROLL);
