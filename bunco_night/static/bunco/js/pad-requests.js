// What every kind of pad sends, through the one queue that works without a signal.
import { closeDialogs } from "./dialogs.js";
import { holdUntilSent } from "./held-request.js";
import { reportOn } from "./queue-report.js";
import { RequestQueue } from "./request-queue.js";
import { describe, madeOn, replay, served, wasMadeAt } from "./tally.js";

const pad = document.getElementById("pad");
const queue = new RequestQueue({ name: "tap", link: pad.dataset.link, route: "taps/" });
const requestsAt = (table) => [...queue.landed, ...queue.unsent].filter((request) => wasMadeAt(table, request));
const rollAt = (table, { seat, kind }) => ({ ...madeOn(table), seat, kind, winners_only: "winner" in table.dataset });

export const entriesAt = (table) => replay(table, requestsAt(table));

const servedWinners = (table) => table.dataset.winner.split(" ").map(Number).filter(Boolean);

// The sides that won, in order: none, one or two.
export function winnersAt(table) {
  const latest = requestsAt(table).filter(({ route }) => route === "wins/").pop();
  if (!latest) return servedWinners(table);
  return latest.reopens ? [] : [latest.side, latest.second].filter(Boolean).sort();
}

export function score(table, button) {
  const tap = { seat: Number(button.closest("[data-seat]").dataset.seat), kind: button.dataset.kind };
  queue.add({ ...rollAt(table, tap), label: describe(table, tap) });
}

export function undo(table, entry) {
  queue.add({ ...rollAt(table, entry), undoes: entry.key, label: `Undo ${describe(table, entry)}` });
}

export function give(table, { key, kind }, seat) {
  queue.add({ ...madeOn(table), route: "gifts/", gives: key, seat, label: describe(table, { seat, kind }) });
}

export function declare(table, sides, { reopens = false } = {}) {
  const words = sides.map((side) => table.querySelector(`[data-wins="${side}"]`).textContent.trim()).join(" and ");
  const [side, second] = sides;
  queue.add({ ...madeOn(table), route: "wins/", side, second, reopens, label: reopens ? `Undo ${words}` : words });
}

// Once the stream shows a change it is the server's to tell, or this phone would hide a later one.
function isAheadOfStream(table, request) {
  if (!wasMadeAt(table, request)) return false;
  if (request.route === "wins/") return String(winnersAt(table)) !== String(servedWinners(table));
  return !request.gives || served(table).rolls.every(([key, seat]) => key !== request.gives || seat !== request.seat);
}

const places = () => JSON.stringify([...pad.querySelectorAll("[data-tally]")].map((table) => madeOn(table)));
let placesShown = places();

function noticeNewScreen() {
  if (placesShown === places()) return;
  placesShown = places();
  dispatchEvent(new Event("new-screen"));
  // They were about a tally that has gone.
  closeDialogs();
}

// `draw` is called with each table that has keys, now and whenever anything about it may have changed.
export function keepDrawing(draw) {
  const drawAll = () => {
    const tables = [...pad.querySelectorAll("[data-tally]")].filter((table) => madeOn(table));
    queue.landed = queue.landed.filter((request) => tables.some((table) => isAheadOfStream(table, request)));
    tables.forEach((table) => draw(table));
  };
  queue.addEventListener("change", drawAll);
  document.addEventListener("live:swapped", noticeNewScreen);
  for (const news of ["live:swapped", "cut-off"]) document.addEventListener(news, drawAll);
  reportOn(queue);
  holdUntilSent(queue);
  drawAll();
  queue.send();
  pad.classList.add("ready");
}
