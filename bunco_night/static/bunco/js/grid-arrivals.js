// Shows cards in the grid as they arrive, leaving alone whatever is still being typed or sent.
import { isUnsaved, savedRevision } from "./grid-saving.js";

const grid = document.getElementById("grid");

function fill(input, value) {
  if (isUnsaved(input) || input.value === String(value ?? "")) return;
  input.value = value ?? "";
  // The host was about to type in it, and would otherwise add a digit to the one that arrived.
  if (input === document.activeElement) input.select();
}

function fillRow(row, { note, rounds, behind, boxes }) {
  row.querySelector("small").textContent = note;
  row.dataset.rounds = rounds;
  row.toggleAttribute("data-behind", behind);
  for (const input of row.querySelectorAll("td > input")) {
    const [typed, otherwise] = boxes[input.className] ?? [];
    fill(input, typed);
    input.placeholder = input.dataset.recorded = otherwise ?? "";
  }
}

function showStored() {
  const stored = JSON.parse(document.getElementById("stored").textContent);
  if (stored.revision < savedRevision()) return;
  for (const [id, value] of Object.entries(stored.settings)) fill(document.getElementById(id), value);
  document.getElementById("other-rounds").textContent = stored.others;
  for (const row of grid.querySelectorAll("[data-guest]")) {
    if (row.dataset.guest in stored.rows) fillRow(row, stored.rows[row.dataset.guest]);
  }
  const holders = [...grid.querySelectorAll("[name=traveler]")];
  if (!holders.some(isUnsaved)) for (const holder of holders) holder.checked = Number(holder.value) === stored.traveler;
  grid.dispatchEvent(new Event("arrived"));
}

document.addEventListener("live:swapped", showStored);
grid.addEventListener("saved", showStored);
