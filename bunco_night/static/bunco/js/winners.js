// The pad for just the winners. It may hold one table, or every table in the room.
import { say } from "./notices.js";
import { declare, entriesAt, keepDrawing, score, undo, winnerAt } from "./pad-requests.js";
import { describe, hasAnotherPhone, keyFor } from "./tally.js";

// The keys of the rolls that were tapped here after the win.
const afterTheWin = new Set();

// The roll that Undo would take back, unless the win came later.
function rollToUndo(table) {
  const last = entriesAt(table).pop();
  return winnerAt(table) && !afterTheWin.has(last?.key) ? undefined : last;
}

function draw(table) {
  const winner = winnerAt(table);
  const entries = entriesAt(table);
  const last = rollToUndo(table);
  table.classList.toggle("decided", winner > 0);
  for (const button of table.querySelectorAll("[data-wins]")) {
    button.setAttribute("aria-disabled", winner > 0);
    button.classList.toggle("won", Number(button.dataset.wins) === winner);
  }
  for (const key of table.querySelectorAll("[data-kind]")) {
    key.disabled = "waiting" in table.dataset;
    key.querySelector(".count").textContent = entries.filter((entry) => keyFor(table, entry) === key).length || "";
  }
  const undoButton = table.querySelector(".undo");
  const reopen = table.querySelector(".reopen");
  if (last) undoButton.textContent = `Undo ${describe(table, last)}`;
  else undoButton.textContent = winner ? "Undo the win" : "Undo";
  undoButton.disabled = !winner && !last;
  undoButton.hidden = undoButton.disabled && Boolean(reopen);
  if (reopen) reopen.hidden = !undoButton.hidden;
  table.querySelector(".other-phone").hidden = !hasAnotherPhone(table);
}

function undoLatest(table) {
  if (rollToUndo(table)) undo(table, rollToUndo(table));
  else declare(table, winnerAt(table), { reopens: true });
}

function tapWinner(table, side) {
  if (!winnerAt(table)) return declare(table, side);
  // The gold button already says that a second tap on it has nothing to add.
  if (winnerAt(table) !== side) say("This table already has its result. To change it, tap Undo first.");
}

function tapRoll(table, button) {
  score(table, button);
  if (!winnerAt(table)) return;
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
