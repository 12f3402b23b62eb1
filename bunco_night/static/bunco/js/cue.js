// Fills the board for a moment with each new bell or round, and says the round aloud if asked.
const SECONDS_SHOWN = 4;
const screenful = document.getElementById("screenful");
// The room's tablet has none.
const voiceButton = document.getElementById("voice");
const current = () => document.querySelector("#cue template");
const nameOf = (cue) => cue && `${cue.dataset.kind}-${cue.dataset.round}`;
const isSpeaking = () => voiceButton?.getAttribute("aria-pressed") === "true";
// What a page opens on is not news.
let latest = nameOf(current());
let hiding;

function say(words) {
  const voices = speechSynthesis.getVoices();
  // Any other voice needs the internet, and would send the words there.
  const own = voices.filter((voice) => voice.localService);
  if (voices.length && !own.length) return giveUpSpeaking();
  const english = own.filter((voice) => voice.lang.startsWith("en"));
  const utterance = new SpeechSynthesisUtterance(words);
  utterance.lang = "en-US";
  utterance.voice = english.find((voice) => voice.default) ?? english[0] ?? own[0] ?? null;
  utterance.onerror = ({ error }) => /unavailable|failed/.test(error) && giveUpSpeaking();
  speechSynthesis.cancel();
  speechSynthesis.speak(utterance);
}

function giveUpSpeaking() {
  voiceButton.setAttribute("aria-pressed", false);
  voiceButton.textContent = "This device has no voice";
}

function hide() {
  screenful.hidden = true;
  screenful.replaceChildren();
  document.dispatchEvent(new Event("cue:over"));
}

function show(cue) {
  screenful.replaceChildren(cue.content.cloneNode(true));
  screenful.className = cue.dataset.kind;
  screenful.hidden = false;
  clearTimeout(hiding);
  hiding = setTimeout(hide, SECONDS_SHOWN * 1000);
  if (isSpeaking() && cue.dataset.spoken) say(cue.dataset.spoken);
}

// For whoever looks up late, a frame stays for as long as the bell stands.
function frame() {
  document.body.classList.toggle("rung", current()?.dataset.kind === "rung");
}

document.addEventListener("live:swapped", () => {
  const cue = current();
  if (cue && nameOf(cue) !== latest) show(cue);
  latest = nameOf(cue);
  frame();
});

screenful.addEventListener("click", hide);
if (voiceButton) voiceButton.hidden = !("speechSynthesis" in window);
voiceButton?.addEventListener("click", () => {
  voiceButton.setAttribute("aria-pressed", !isSpeaking());
  // A browser lets a page speak only once it has done so for a tap.
  if (isSpeaking()) say(current()?.dataset.spoken || "Each round will be announced.");
  else speechSynthesis.cancel();
});
frame();
