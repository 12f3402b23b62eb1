// A pad stays at a table or goes with a guest. Its address says which, and the server does the rest.
import { connect } from "./live.js";
import { forget, keep, recall } from "./storage.js";
import { swapIn } from "./swap.js";
import { madeOn } from "./tally.js";

const pad = document.getElementById("pad").dataset;
const isOnKeys = (guest) => Boolean(madeOn()?.seating.split("-").includes(guest));

// With no page load, so that it works without a signal and Back has no old table to return to.
function readdress(path, stream, { sameTable }) {
  history.replaceState(null, "", `${pad.link}${path}${pad.ending}${location.search}`);
  document.body.dataset.stream = stream;
  if (!sameTable) swapIn({ keys: "", tally: "" });
  connect();
}

function goWith(guest) {
  keep("follow", guest);
  const choice = document.querySelector(`#goes-with [value="${guest}"]`);
  if (choice) choice.selected = true;
  readdress(`with/${guest}/`, `${pad.guestStream}${guest}/`, { sameTable: isOnKeys(guest) });
}

function stayAt(table) {
  forget("follow");
  readdress(`${table}/`, `${pad.tableStream}${table}/`, { sameTable: table === madeOn()?.table });
}

// A table's own address is obeyed only where somebody has scanned its sign, away from the guest.
function resume({ cameBack }) {
  const guest = recall("follow");
  if (!guest || location.hash || location.pathname.includes("/with/")) return;
  if (cameBack || isOnKeys(guest)) goWith(guest);
  else forget("follow");
}

document.addEventListener("change", ({ target }) => {
  if (target.id !== "goes-with") return;
  const { table } = target.selectedOptions[0].dataset;
  if (table) stayAt(Number(table));
  else goWith(target.value);
});
addEventListener("pageshow", ({ persisted }) => persisted && resume({ cameBack: true }));
if (pad.guest) keep("follow", pad.guest);
resume({ cameBack: performance.getEntriesByType("navigation")[0]?.type === "back_forward" });
