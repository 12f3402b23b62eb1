// Counts a timed round down. The server, not this, rings the bell.
let serverAhead = 0;

export function setServerTime(now) {
  serverAhead = now - Date.now();
}

function tick() {
  const clock = document.querySelector(".clock");
  if (!clock) return;
  const { endsAt, seconds } = clock.dataset;
  const left = endsAt ? Math.max(0, Math.ceil((endsAt - Date.now() - serverAhead) / 1000)) : seconds;
  clock.querySelector("b").textContent = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
}

document.addEventListener("live:swapped", tick);
setInterval(tick, 250);
tick();
