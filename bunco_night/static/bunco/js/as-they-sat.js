// Collects the names that the host taps, in order. They are kept in the address, to survive a reload.
const EMPTY = "0";
const byId = (id) => document.getElementById(id);
const tableNames = [...byId("table-names").children].map((item) => item.textContent);
const sizes = [...byId("table-names").children].map((item) => Number(item.dataset.size));
// How many seats come before each table's first.
const starts = [0];
sizes.forEach((size, table) => starts.push(starts[table] + size));
const seats = [...byId("seats").children];
const buttons = new Map([...byId("names").querySelectorAll("button")].map((button) => [button.value, button]));
const sat = location.hash.slice(1).split(".").filter((id) => id === EMPTY || buttons.has(id));

const nameOf = (id) => (id === EMPTY ? "Ghost" : buttons.get(id).textContent);
const namesAt = (table) => sat.slice(starts[table], starts[table + 1]).map(nameOf);

function showTable(table) {
  const names = namesAt(table);
  byId("table-name").textContent = tableNames[table];
  seats.forEach((seat, index) => {
    seat.style.visibility = index < sizes[table] ? "" : "hidden";
    seat.querySelector("b").textContent = names[index] || "";
    if (index === names.length) seat.setAttribute("aria-current", "step");
    else seat.removeAttribute("aria-current");
  });
}

function listTables(count) {
  const rows = tableNames.slice(0, count).map((name, table) => {
    const row = document.createElement("li");
    row.textContent = `${name}: ${namesAt(table).join(", ")}`;
    return row;
  });
  byId("tables-so-far").replaceChildren(...rows);
  byId("tables-so-far").hidden = !count;
}

function show() {
  const tapped = new Set(sat);
  const everyone = [...buttons.keys()].every((id) => tapped.has(id));
  const begun = starts.findIndex((start) => start >= sat.length);
  showTable(everyone ? Math.max(begun - 1, 0) : starts.filter((start) => start <= sat.length).length - 1);
  listTables(begun);
  buttons.forEach((button, id) => button.setAttribute("aria-disabled", tapped.has(id)));
  byId("undo").disabled = !sat.length;
  byId("empty").disabled = everyone || sat.length >= starts[tableNames.length - 1];
  byId("seat-all").hidden = !everyone;
  byId("shuffle-rest").hidden = byId("only-these").hidden = everyone || !sat.length;
  byId("sat").value = sat.join(".");
  history.replaceState(null, "", `#${sat.join(".")}`);
}

byId("names").addEventListener("click", ({ target: { value } }) => {
  if (!buttons.has(value) || sat.includes(value)) return;
  sat.push(value);
  show();
  if (!byId("seat-all").hidden) byId("seat-all").focus();
});
byId("empty").addEventListener("click", () => {
  sat.push(EMPTY);
  show();
});
byId("undo").addEventListener("click", () => {
  sat.pop();
  show();
});
show();
