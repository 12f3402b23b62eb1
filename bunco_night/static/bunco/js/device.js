// On every page of the browser edition. It keeps the worker running, the screen on and the storage lasting.
/* eslint compat/compat: "off" -- the edition's start page has turned away older browsers */

// A browser ends a worker after half a minute without a message.
const SECONDS_BETWEEN_CALLS = 10;
const FAILURES = ["sendError", "timeout", "responseError"];
const NO_ANSWER = "No answer yet. Wait a moment, and try again if nothing changes.";
const folder = new URL(".", document.querySelector("link[rel=manifest]").href);

const starting = Object.assign(document.createElement("p"), { id: "starting", role: "status" });

function showStart({ data: { stage, text } }) {
  starting.textContent = text;
  if (stage === "ready") starting.remove();
  else if (stage !== "downloading") document.body.append(starting);
}

function callTheWorker() {
  if (!document.hidden) navigator.serviceWorker.controller?.postMessage("start");
}

let wakeLock;

// A page with a stream is one that is used in play. Safari grants the lock only after a tap.
async function keepTheScreenOn() {
  if (!document.body.dataset.stream || document.hidden || wakeLock?.released === false) return;
  wakeLock = await navigator.wakeLock?.request("screen").catch(() => undefined);
}

async function askForLastingStorage() {
  const lasting = await navigator.storage?.persist?.();
  document.querySelector(`[data-lasting=${lasting ? "yes" : "no"}]`)?.removeAttribute("hidden");
}

// From the Home Screen there are no tabs to come back by.
function stayInThisWindow({ target }) {
  if (matchMedia("(display-mode: standalone)").matches) target.closest("a[target]")?.removeAttribute("target");
}

// The pages' own words for a silence blame the Wi-Fi.
document.addEventListener("live:signal", ({ detail: inTouch }) => {
  if (!inTouch) document.getElementById("signal").textContent = "One moment. This page catches up by itself.";
});
for (const failure of FAILURES) {
  document.addEventListener(`htmx:${failure}`, async () => {
    if (document.getElementById("notice")) (await import("./notices.js")).say(NO_ANSWER);
  });
}

new BroadcastChannel(folder.href).onmessage = showStart;
setInterval(callTheWorker, SECONDS_BETWEEN_CALLS * 1000);
document.addEventListener("visibilitychange", callTheWorker);
document.addEventListener("visibilitychange", keepTheScreenOn);
document.addEventListener("click", keepTheScreenOn);
document.addEventListener("click", stayInThisWindow);
keepTheScreenOn();
if (document.querySelector(".home-screen")) askForLastingStorage();
