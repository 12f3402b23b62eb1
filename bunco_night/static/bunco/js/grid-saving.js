// Sends what has been changed in the grid, and only that, until the server has it.
const MILLISECONDS_BETWEEN_TRIES = 1000;
const grid = document.getElementById("grid");
const status = document.getElementById("saved");
export const finish = document.getElementById("finish");
const cover = [...grid.querySelectorAll(".covers input")];

// Each box that has been changed, with a count of its changes.
const unsaved = new Map();
let sending = false;
// "ask" has the server name whatever is still open, and "yes" finishes regardless.
let finishing = "";
let revision = 0;

const isBeingSet = (input) => cover.includes(input) && cover.includes(document.activeElement);
export const isUnsaved = (input) => unsaved.has(input) || isBeingSet(input);
export const savedRevision = () => revision;

function valuesOf(batch) {
  const values = { finish: finishing };
  const guests = new Set();
  for (const [input] of batch) {
    if (input.type !== "radio" || input.checked) values[input.name] = input.value;
    if (input.matches("td > input")) guests.add(input.closest("tr").dataset.guest);
  }
  return { ...values, guest: [...guests] };
}

function send() {
  const batch = [...unsaved].filter(([input]) => input.checkValidity());
  if (sending || !(batch.length || finishing)) return;
  const values = valuesOf(batch);
  sending = true;
  finishing = "";
  const settle = ({ detail: { xhr } }) => {
    sending = false;
    if (xhr.status !== 200) return;
    for (const [input, count] of batch) if (unsaved.get(input) === count) unsaved.delete(input);
    revision = Number(xhr.getResponseHeader("Revision"));
    grid.dispatchEvent(new Event("saved"));
    status.textContent = unsaved.size ? "Not saved yet" : "Saved";
    // Once htmx is done with this request. It never reports the failure of one that it had to queue.
    if (finishing) setTimeout(send);
  };
  grid.addEventListener("htmx:beforeOnLoad", settle, { once: true });
  htmx.ajax("POST", grid.dataset.url, { source: grid, target: "#doubts", values }).catch(() => {
    grid.removeEventListener("htmx:beforeOnLoad", settle);
    sending = false;
  });
}

export function noteChange(input) {
  unsaved.set(input, (unsaved.get(input) ?? 0) + 1);
  status.textContent = "Not saved yet";
}

grid.addEventListener("input", ({ target }) => target.closest("td") && noteChange(target));

// Half of a round's number would rework everybody's losses, so these wait until they are left.
grid.querySelector(".covers").addEventListener("change", ({ target }) => {
  const [first, last] = cover;
  if (first.valueAsNumber > last.valueAsNumber) {
    if (target === last) first.value = 1;
    else last.value = first.value;
  }
  cover.forEach(noteChange);
});

grid.addEventListener("click", ({ target }) => {
  const how = { finish: "ask", "finish-anyway": "yes" }[target.id];
  if (!how) return;
  const wrong = grid.querySelector("input:invalid");
  finishing = wrong ? "" : how;
  if (!wrong) return send();
  wrong.closest("tr")?.removeAttribute("hidden");
  wrong.reportValidity();
});

document.getElementById("doubts").addEventListener("htmx:afterSwap", ({ target }) => {
  target.querySelector("#finish-anyway")?.parentNode.scrollIntoView({ block: "nearest" });
});

if ("savesItself" in grid.dataset) {
  setInterval(send, MILLISECONDS_BETWEEN_TRIES);
  document.addEventListener("visibilitychange", send);
}
addEventListener("beforeunload", (event) => {
  if (!unsaved.size) return;
  event.preventDefault();
  // Chrome before 119 asks only for this.
  event.returnValue = true;
});
