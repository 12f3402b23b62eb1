// The pad for every roll: its buttons, and what it shows of the tally.
import { entriesAt, keepDrawing, score, undo } from "./pad-requests.js";
import { describe, hasAnotherPhone, keyFor, totalsOf } from "./tally.js";

const MILLISECONDS_OF_CHEER = 1500;
const byId = (id) => document.getElementById(id);
const table = byId("play");
let cheering;

function cheer(text) {
  byId("cheer").textContent = text;
  clearTimeout(cheering);
  cheering = setTimeout(() => byId("cheer").replaceChildren(), MILLISECONDS_OF_CHEER);
}

// Whether the server would ring the bell for these entries, if it had them.
function shouldRing(entries) {
  const { goal, race } = table.querySelector(".players").dataset;
  if (entries.some((entry) => keyFor(table, entry)?.hasAttribute("data-bell"))) return true;
  return Boolean(goal) && Object.values(totalsOf(table, entries, race)).some((total) => total >= goal);
}

function adviceFor(entries, totals) {
  if (document.body.classList.contains("rolls-dice")) return "";
  if (!byId("bell").firstChild) return document.body.classList.contains("cut-off") && shouldRing(entries) ? "ring" : "";
  const ranked = [...totals].sort((one, other) => other - one);
  const count = Number(table.querySelector(".totals")?.dataset.winnerCount);
  return count && ranked[count - 1] === ranked[count] ? "roll-off" : "";
}

function advise(advice) {
  // A screen reader would read the same advice again.
  if (byId("advice").dataset.shown === advice) return;
  byId("advice").dataset.shown = advice;
  byId("advice").replaceChildren(...(advice ? [byId(`advice-${advice}`).content.cloneNode(true)] : []));
}

function draw() {
  const entries = entriesAt(table);
  const totals = totalsOf(table, entries);
  const boxes = [...table.querySelectorAll(".total")];
  for (const box of boxes) {
    box.querySelector("b").textContent = box.querySelector("input").value = totals[box.dataset.side] ?? 0;
  }
  const last = entries[entries.length - 1];
  byId("undo").disabled = !last;
  byId("undo").firstChild.textContent = last ? `Undo ${describe(table, last)}` : "Undo";
  byId("other-phone").hidden = !hasAnotherPhone(table);
  table.classList.toggle("begun", Boolean(last) || hasAnotherPhone(table));
  advise(adviceFor(entries, boxes.map((box) => totals[box.dataset.side] ?? 0)));
}

byId("keys").addEventListener("click", ({ target }) => {
  if (!target.dataset.kind) return;
  score(table, target);
  if (target.dataset.kind === "bunco") cheer("★ Bunco! ★");
});
byId("undo").addEventListener("click", () => {
  cheer("");
  undo(table, entriesAt(table).pop());
});
keepDrawing(draw);
