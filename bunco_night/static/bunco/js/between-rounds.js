// Keeps a table's result on screen until somebody starts the next round, here or at her next table.
import { forget, keep, recall } from "./storage.js";

const pad = document.getElementById("pad");
const find = (selector) => pad.querySelector(selector);
const roundOnKeys = () => Number(find('#made-on [name="round"]')?.value ?? 0);
const roundOfResult = () => Number(find(".result")?.dataset.round ?? 0);
// A pad that has just been opened goes straight to the round in play.
let keeping = roundOnKeys() || roundOfResult();

function moveOn() {
  const followed = find(`.moves [data-guest="${recall("follow")}"]`)?.dataset.table;
  if (followed && followed !== pad.dataset.table) {
    location.href = location.href.replace(/\/\d+\/(dice\/)?(\?.*)?$/, `/${followed}/$1$2`);
  } else {
    keeping = roundOnKeys() || keeping;
    show();
  }
}

function show() {
  const holding = keeping > 0 && keeping === roundOfResult();
  if (!holding) keeping = roundOnKeys() || roundOfResult() || keeping;
  document.body.classList.toggle("between-rounds", holding);
  const choice = find("#follow");
  if (choice && find(`#follow [value="${recall("follow")}"]`)) choice.value = recall("follow");
}

pad.addEventListener("click", ({ target }) => target.id === "start" && moveOn());
pad.addEventListener("change", ({ target }) => {
  if (target.id === "follow") target.value ? keep("follow", target.value) : forget("follow");
});
document.addEventListener("live:swapped", show);
show();
