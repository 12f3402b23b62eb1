// Rings for whatever new thing on the page carries data-rings. Browsers allow it after a first tap.
// A hand bell's partials, as multiples of its note, and how loud each is.
const PARTIALS = [[1, 0.3], [2.01, 0.15], [2.76, 0.1], [5.4, 0.04]];
const NOTE_HERTZ = 880;
const ringing = () => document.querySelector("[data-rings]")?.dataset.rings;
let audio;
let rung = ringing();

function strike(at) {
  for (const [multiple, loudness] of PARTIALS) {
    const tone = new OscillatorNode(audio, { frequency: NOTE_HERTZ * multiple });
    const fade = new GainNode(audio);
    fade.gain.setValueAtTime(loudness, at);
    fade.gain.exponentialRampToValueAtTime(0.001, at + 1.6);
    tone.connect(fade).connect(audio.destination);
    tone.start(at);
    tone.stop(at + 1.6);
  }
}

function ring(strikes) {
  if (!audio) return;
  navigator.vibrate?.([200, 100, 200]);
  // iOS suspends sound after a lock or a call, and would ring late, at the next tap.
  if (audio.state !== "running") return;
  for (let n = 0; n < strikes; n++) strike(audio.currentTime + n * 0.28);
}

// A board whose sound is on must ring from a background tab too.
export const ringsWhileHidden = () => Boolean(audio && document.getElementById("sound"));

function unlock() {
  // The board is the room's bell, so it rings through an iPhone's silent switch. That also stops its music.
  if (navigator.audioSession && document.body.matches(".board")) navigator.audioSession.type = "playback";
  audio ??= new AudioContext();
  document.getElementById("sound")?.replaceChildren("Test the bell");
  return audio.resume();
}

// iOS sends no click for a tap on plain text, which is all that a card may get.
document.addEventListener("touchend", unlock);
document.addEventListener("click", async ({ target }) => {
  await unlock();
  if (target.id === "sound") ring(1);
});

document.addEventListener("live:swapped", () => {
  const now = ringing();
  if (now && now !== rung) ring(now.startsWith("bell") ? 3 : 1);
  rung = now;
});
