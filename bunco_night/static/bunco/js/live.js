// Keeps one stream open to the server, and says when it is out of touch.
import { setServerTime } from "./clock.js";
import { ringsWhileHidden } from "./sound.js";
import { swapIn } from "./swap.js";

// The server sends a heartbeat every 5 seconds. Phones drop a stream without any error.
const SECONDS_OF_SILENCE = 12;
// How long a woken page waits for news, before it takes itself to have no signal.
const SECONDS_TO_CATCH_UP = 2;
const signal = document.getElementById("signal");
let source, retry, silence, catchingUp;

function setInTouch(inTouch) {
  clearTimeout(catchingUp);
  document.body.classList.remove("catching-up");
  if (document.body.classList.contains("out-of-touch") !== inTouch) return;
  document.body.classList.toggle("out-of-touch", !inTouch);
  signal.textContent = inTouch ? "" : "Out of touch. Check the Wi-Fi, and turn off mobile data; this page catches up by itself.";
  document.dispatchEvent(new CustomEvent("live:signal", { detail: inTouch }));
}

function disconnect() {
  source?.close();
  clearTimeout(retry);
  clearTimeout(silence);
}

function expectHeartbeat() {
  clearTimeout(silence);
  silence = setTimeout(lose, SECONDS_OF_SILENCE * 1000);
}

function lose() {
  disconnect();
  setInTouch(false);
  // Spread out, so that a whole hall does not come back in the same instant.
  retry = setTimeout(connect, 500 + Math.random() * 1500);
}

// EventSource hides the status of a refusal, so ask the page itself.
async function checkLink() {
  const reply = await fetch(location.href, { method: "HEAD" }).catch(() => null);
  if (reply?.status !== 404) return;
  disconnect();
  document.body.classList.add("link-gone");
  signal.textContent = "This link has been replaced, or its party deleted. Ask the host for the new QR code.";
}

export function connect() {
  disconnect();
  // A browser allows six connections to one host, so a tab that nobody is looking at holds none.
  if (document.hidden && !ringsWhileHidden()) return;
  source = new EventSource(document.body.dataset.stream);
  source.onmessage = ({ data }) => {
    const { now, parts } = JSON.parse(data);
    expectHeartbeat();
    setServerTime(now);
    swapIn(parts);
    setInTouch(true);
  };
  source.onerror = () => {
    const refused = source.readyState === EventSource.CLOSED;
    lose();
    if (refused) checkLink();
  };
  expectHeartbeat();
}

// What a page showed when it went to sleep may be rounds out of date.
function wake() {
  clearTimeout(catchingUp);
  connect();
  if (document.hidden) return;
  document.body.classList.add("catching-up");
  catchingUp = setTimeout(setInTouch, SECONDS_TO_CATCH_UP * 1000, false);
}

document.addEventListener("visibilitychange", wake);
addEventListener("pagehide", disconnect);
addEventListener("pageshow", ({ persisted }) => persisted && wake());
addEventListener("online", connect);
addEventListener("offline", lose);
connect();
