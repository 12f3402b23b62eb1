// The pad's buttons, and what it shows of the tally.
import "./between-rounds.js";
import { holdUntilSent } from "./held-request.js";
import { madeOn } from "./made-on.js";
import { say } from "./notices.js";
import "./stray-taps.js";
import { describe, replay, totalsOf } from "./tally.js";
import { TapQueue } from "./tap-queue.js";

// A tap normally lands well within this, and saying "1 unsent" each time would be a flicker.
const MILLISECONDS_TO_LAND = 1000;
const byId = (id) => document.getElementById(id);
const pad = byId("pad");
const queue = new TapQueue(pad.dataset.taps);
let entries = [];
let cheering, overdue;

function score(button) {
  const { seat } = button.closest(".player").dataset;
  const tap = { seat: Number(seat), kind: button.dataset.kind };
  queue.add({ ...madeOn(), ...tap, label: describe(tap) });
  if (tap.kind === "bunco") cheer("★ Bunco! ★");
}

function undo({ key, seat, kind }) {
  cheer("");
  queue.add({ ...madeOn(), seat, kind, undoes: key, label: `Undo ${describe({ seat, kind })}` });
}

function cheer(text) {
  byId("cheer").textContent = text;
  clearTimeout(cheering);
  cheering = setTimeout(() => byId("cheer").replaceChildren(), 1200);
}

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

function showTally() {
  const served = pad.querySelector("[data-entries]");
  if (!served) return;
  const here = madeOn();
  const isHere = (tap) => Object.keys(here).every((field) => tap[field] === here[field]);
  queue.landed = queue.landed.filter(isHere);
  entries = replay(JSON.parse(served.dataset.entries), [...queue.landed, ...queue.unsent.filter(isHere)]);

  const totals = totalsOf(entries);
  for (const total of served.children) {
    total.querySelector("b").textContent = total.querySelector("input").value = totals[total.dataset.side] ?? 0;
  }
  byId("undo").disabled = !entries.length;
  byId("undo").textContent = entries.length ? `Undo ${describe(entries.at(-1))}` : "Undo";
}

function showEntries() {
  const rows = entries.map((entry) => {
    const remove = element("button", { type: "submit", className: "subtle", onclick: () => undo(entry) }, "Remove");
    remove.setAttribute("aria-label", `Remove ${describe(entry)}`);
    return element("li", {}, element("span", {}, describe(entry)), remove);
  });
  byId("entries").replaceChildren(...(rows.length ? rows.reverse() : [element("li", {}, "Nothing yet.")]));
}

function showQueue() {
  const { length } = queue.unsent;
  const outOfTouch = document.body.classList.contains("out-of-touch");
  const waiting = length ? `${length} unsent` : "";
  byId("unsent").textContent = [outOfTouch && "Out of touch: keep scoring", waiting].filter(Boolean).join(" · ");
  const young = length > 0 && Math.abs(Date.now() - queue.unsent[0].order) < MILLISECONDS_TO_LAND;
  byId("unsent").classList.toggle("too-soon", young && !outOfTouch);
  clearTimeout(overdue);
  if (young) overdue = setTimeout(showQueue, MILLISECONDS_TO_LAND);
  if (length && queue.problem) say(`${queue.problem} Your taps are kept on this phone.`);

  const { uncounted } = queue;
  const lines = uncounted.map((tap) => element("li", {}, element("b", {}, tap.label), `, round ${tap.round}. ${tap.reason}`));
  byId("uncounted").hidden = !lines.length;
  byId("uncounted").querySelector("ul").replaceChildren(...lines);
}

function show() {
  showTally();
  showQueue();
}

byId("keys").addEventListener("click", ({ target }) => target.dataset.kind && score(target));
byId("undo").addEventListener("click", () => undo(entries.at(-1)));
byId("more").addEventListener("click", showEntries);
byId("uncounted").querySelector("button").addEventListener("click", () => queue.dismissUncounted());

queue.addEventListener("change", show);
document.addEventListener("live:swapped", show);
document.addEventListener("live:signal", ({ detail: inTouch }) => {
  show();
  if (inTouch) queue.send();
});
holdUntilSent(queue);
show();
queue.send();
pad.classList.add("ready");
