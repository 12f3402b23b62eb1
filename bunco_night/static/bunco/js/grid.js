// The grid of paper cards: moving from box to box, and finding a name.
import "./grid-arrivals.js";
import { finish, noteChange } from "./grid-saving.js";
import { searchKey } from "./search-key.js";

const grid = document.getElementById("grid");
const search = document.getElementById("grid-search");
const rows = [...grid.querySelectorAll("tbody tr")];
const shownRows = () => rows.filter((row) => !row.hidden);
const boxesIn = (row) => [...row.querySelectorAll("td > input:not(.losses)")];

function showLosses(row) {
  const losses = row.querySelector(".losses");
  const wins = row.querySelector(".wins");
  const left = row.dataset.rounds - wins.value;
  if (wins.value.trim() && Number.isInteger(left)) losses.placeholder = Math.max(left, 0);
  else losses.placeholder = losses.dataset.recorded;
}

function after(box) {
  const row = box.closest("tbody tr");
  const later = row && boxesIn(row).find((each) => each.parentNode.cellIndex > box.parentNode.cellIndex);
  if (later && !box.matches(".buncos")) return later;
  if (row && search?.value) return search;
  const nextRow = shownRows()[shownRows().indexOf(row) + 1];
  return nextRow ? boxesIn(nextRow)[0] : finish;
}

function alongColumn(box, step) {
  const row = shownRows()[shownRows().indexOf(box.closest("tr")) + step];
  return row?.cells[box.parentNode.cellIndex].firstElementChild;
}

grid.addEventListener("keydown", (event) => {
  const { key, target } = event;
  if (!target.matches("input:not([type=radio])")) return;
  const step = target.closest("td") && { ArrowUp: -1, ArrowDown: 1 }[key];
  let next = step && alongColumn(target, step);
  if (key === "Enter") next = after(target);
  // A figure that is the same after more rounds is as good as typed again.
  if (key === "Enter" && target.closest("[data-behind]")) noteChange(target);
  if (key === "ArrowRight" && target.matches(".wins") && target.selectionStart === target.value.length) {
    next = target.closest("tr").querySelector(".losses");
  }
  if (!next) return;
  event.preventDefault();
  next.focus();
  next.select?.();
});

grid.addEventListener("input", ({ target }) => {
  if (target.matches(".wins")) showLosses(target.closest("tr"));
});

grid.addEventListener("arrived", () => rows.forEach(showLosses));
rows.forEach(showLosses);

search?.addEventListener("input", () => {
  const words = searchKey(search.value).split(" ");
  for (const row of rows) row.hidden = !words.every((word) => row.dataset.key.includes(word));
});

for (const losses of grid.querySelectorAll(".losses")) {
  // Until one is needed, Tab goes from the wins to the Buncos, as Enter does. Right arrow reaches it.
  if (!losses.value) losses.tabIndex = -1;
}

// Served disabled: before now, Enter would not have moved on, and two figures would have run together.
grid.disabled = false;
grid.querySelector("[autofocus]")?.focus();
