// Counts a timed round down. The server, not this, rings the bell.
let serverAhead = 0;

export function setServerTime(now) {
  serverAhead = now - Date.now();
}

// Until a clock starts, the end of the night keeps moving.
function showLastBell() {
  const shown = document.querySelector(".last-bell");
  if (!shown) return;
  const { lastAt, fromNow } = shown.dataset;
  const moment = new Date(Number(lastAt) || Date.now() + serverAhead + fromNow * 1000);
  const text = moment.toLocaleTimeString("en-US", { hour: "numeric", minute: "2-digit" }).toLowerCase();
  if (shown.textContent !== text) shown.textContent = text;
}

function tick() {
  showLastBell();
  const clock = document.querySelector(".clock");
  if (!clock) return;
  const { endsAt, seconds } = clock.dataset;
  const left = endsAt ? Math.max(0, Math.ceil((endsAt - Date.now() - serverAhead) / 1000)) : seconds;
  clock.querySelector("b").textContent = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
}

document.addEventListener("live:swapped", tick);
setInterval(tick, 250);
tick();
