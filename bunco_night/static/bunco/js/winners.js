// The pad for just the winners. It may hold one table, or every table in the room.
import { say } from "./notices.js";
import { declare, entriesAt, keepDrawing, score, undo, winnersAt } from "./pad-requests.js";
import { describe, hasAnotherPhone, keyFor, madeOn } from "./tally.js";

// The keys of the rolls that were tapped here after the win.
const afterTheWin = new Set();
// Where two win, the first to be tapped waits here for the second.
const firstWinners = new Map();
const nameOf = (table) => JSON.stringify(madeOn(table));
const isDecided = (table) => winnersAt(table).length > 0;

// The roll that Undo would take back, unless the win came later.
function rollToUndo(table) {
  const last = entriesAt(table).pop();
  return isDecided(table) && !afterTheWin.has(last?.key) ? undefined : last;
}

function draw(table) {
  const decided = isDecided(table);
  if (decided) firstWinners.delete(nameOf(table));
  const first = firstWinners.get(nameOf(table));
  const entries = entriesAt(table);
  const last = rollToUndo(table);
  table.classList.toggle("decided", decided);
  table.classList.toggle("half-decided", Boolean(first));
  for (const button of table.querySelectorAll("[data-wins]")) {
    button.setAttribute("aria-disabled", decided);
    button.classList.toggle("won", [...winnersAt(table), first].includes(Number(button.dataset.wins)));
  }
  for (const key of table.querySelectorAll("[data-kind]")) {
    key.disabled = "waiting" in table.dataset;
    key.querySelector(".count").textContent = entries.filter((entry) => keyFor(table, entry) === key).length || "";
  }
  const undoButton = table.querySelector(".undo");
  const reopen = table.querySelector(".reopen");
  if (last && !first) undoButton.textContent = `Undo ${describe(table, last)}`;
  else undoButton.textContent = decided || first ? "Undo the win" : "Undo";
  undoButton.disabled = !decided && !first && !last;
  undoButton.hidden = undoButton.disabled && Boolean(reopen);
  if (reopen) reopen.hidden = !undoButton.hidden;
  table.querySelector(".other-phone").hidden = !hasAnotherPhone(table);
}

function undoLatest(table) {
  if (firstWinners.delete(nameOf(table))) draw(table);
  else if (rollToUndo(table)) undo(table, rollToUndo(table));
  else declare(table, winnersAt(table), { reopens: true });
}

function pickWinner(table, side) {
  const sides = [...new Set([firstWinners.get(nameOf(table)) ?? side, side])];
  if (sides.length === Number(table.dataset.winnerCount)) return declare(table, sides);
  firstWinners.set(nameOf(table), side);
  draw(table);
}

function tapWinner(table, side) {
  if (!isDecided(table)) return pickWinner(table, side);
  // The gold button already says that a second tap on it has nothing to add.
  if (!winnersAt(table).includes(side)) say("This table already has its result. To change it, tap Undo first.");
}

function tapRoll(table, button) {
  score(table, button);
  if (!isDecided(table)) return;
  afterTheWin.add(entriesAt(table).pop().key);
  draw(table);
}

document.getElementById("keys").addEventListener("click", ({ target }) => {
  const button = target.closest("button");
  const table = button?.closest("[data-tally]");
  if (!table) return;
  if (button.dataset.wins) tapWinner(table, Number(button.dataset.wins));
  if (button.dataset.kind) tapRoll(table, button);
  if (button.matches(".undo")) undoLatest(table);
});
keepDrawing(draw);
