// The last table's win seats the next round at once, while fingers are still on their way to this one.
// So a winners pad keeps the round just played on its keys until it has been left alone for a moment.
import { swapIn } from "./swap.js";
import { madeOn } from "./tally.js";

const SECONDS_KEPT = 5;
const SECONDS_KEPT_FOR_THE_MENU = 15;
const SECONDS_NEW = 8;
const keys = document.getElementById("keys");
const back = document.getElementById("last-round");
// The server's latest drawings of the round in play, and of the one before while it is still near.
const sent = { keys: null, "keys-before": "" };
let roundShown = madeOn(keys)?.round;
let kept = false;
let calledBack = false;
let shown, letGo, ageing;

function keepFor(seconds) {
  kept = true;
  clearTimeout(letGo);
  letGo = setTimeout(moveOn, seconds * 1000);
}

const stir = () => keepFor(document.querySelector("dialog[open]") ? SECONDS_KEPT_FOR_THE_MENU : SECONDS_KEPT);

function moveOn() {
  kept = calledBack = false;
  swapIn({});
}

const parse = (html) => Object.assign(document.createElement("template"), { innerHTML: html }).content;
const stateOf = (drawing) =>
  [...drawing.querySelectorAll("[data-winner], [data-entries]")].map(({ dataset }) => dataset.winner ?? dataset.entries).join();

function choose() {
  const before = parse(sent["keys-before"]);
  const isOnScreen = (drawing) => madeOn(drawing) && madeOn(drawing).round === madeOn(keys)?.round;
  const update = [before, parse(sent.keys)].find(isOnScreen);
  // A phone that has just woken has no finger on its way.
  if (document.body.classList.contains("catching-up")) kept = calledBack = false;
  else if (update && stateOf(update) !== stateOf(keys)) stir();
  if (!madeOn(before)) calledBack = false;
  return kept && (update === before || calledBack) ? sent["keys-before"] : sent.keys;
}

document.addEventListener("live:arriving", ({ detail: parts }) => {
  for (const part of Object.keys(sent)) sent[part] = parts[part] ?? sent[part];
  if (sent.keys === null) return;
  const chosen = choose();
  if (chosen === shown) delete parts.keys;
  else parts.keys = shown = chosen;
  if (back) back.hidden = !sent["keys-before"] || chosen !== sent.keys;
});

document.addEventListener("live:swapped", () => {
  const round = madeOn(keys)?.round;
  if (!round || round === roundShown) return;
  document.body.classList.toggle("new-round", round > roundShown);
  clearTimeout(ageing);
  ageing = setTimeout(() => document.body.classList.remove("new-round"), SECONDS_NEW * 1000);
  roundShown = round;
});

document.addEventListener("click", ({ target }) => {
  if (target.id === "next-round") return moveOn();
  if (!target.closest("[data-tally], #more, dialog")) return;
  document.body.classList.remove("new-round");
  calledBack ||= target === back;
  stir();
  swapIn({});
});
document.getElementById("menu")?.addEventListener("close", () => kept && !calledBack && stir());
