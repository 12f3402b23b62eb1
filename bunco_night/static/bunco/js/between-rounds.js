// Keeps a table's result on screen until somebody starts the next round, here or at her next table.
import { forget, keep, recall } from "./storage.js";

const pad = document.getElementById("pad");
const find = (selector) => pad.querySelector(selector);
const roundOnKeys = () => Number(find('#made-on [name="round"]')?.value ?? 0);
const roundOfResult = () => Number(find(".result")?.dataset.round ?? 0);
// A pad that has just been opened goes straight to the round in play.
let keeping = roundOnKeys() || roundOfResult();
// Remembered, because the moves go as soon as anybody scores at this table again.
let nextTable;

function moveOn() {
  if (nextTable && nextTable !== pad.dataset.table) {
    location.href = location.href.replace(/\/\d+\/(dice\/)?(\?.*)?$/, `/${nextTable}/$1$2`);
  } else {
    keeping = roundOnKeys() || keeping;
    show();
  }
}

function show() {
  const holding = keeping > 0 && keeping === roundOfResult();
  const overtaken = !holding && (roundOnKeys() || roundOfResult()) > keeping;
  if (overtaken && nextTable && nextTable !== pad.dataset.table) return moveOn();
  nextTable = holding ? find(`.moves [data-guest="${recall("follow")}"]`)?.dataset.table : undefined;
  if (!holding) keeping = roundOnKeys() || roundOfResult() || keeping;
  document.body.classList.toggle("between-rounds", holding);
  const choice = find("#follow");
  if (choice && find(`#follow [value="${recall("follow")}"]`)) choice.value = recall("follow");
}

pad.addEventListener("click", ({ target }) => target.id === "start" && moveOn());
pad.addEventListener("change", ({ target }) => {
  if (target.id !== "follow") return;
  if (target.value) keep("follow", target.value);
  else forget("follow");
  show();
});
document.addEventListener("live:swapped", show);
show();
