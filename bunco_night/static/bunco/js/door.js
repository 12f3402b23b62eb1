// The door's buttons. Each tap shows at once, and waits in the queue until there is a signal.
import { guestsNow, isKnownAs, membersNow, queue, served } from "./door-list.js";
import { drawRows, show } from "./door-rows.js";
import { isInUse } from "./in-use.js";
import { element, say } from "./notices.js";
import { searchKey } from "./search-key.js";

// A tap normally lands well within this, and saying "1 unsent" each time would be a flicker.
const MILLISECONDS_TO_LAND = 1000;
const SAID = {
  came: { true: "is checked in", false: "is not checked in" },
  paid: { true: "is marked as paid", false: "is not marked as paid" },
  "walk-in": { true: "is added and checked in", false: "is off the list" },
};
const [search, found, last, walkIn, uncounted] = ["search", "found", "last", "walk-in", "uncounted"].map((id) =>
  document.getElementById(id),
);
let lastTap;

const typed = () => search.value.trim().replace(/\s+/g, " ");
const unnumbered = (name) => name.toLowerCase().replace(/ \(\d+\)$/, "");
const namesakesOf = (name, guests = guestsNow()) =>
  guests.filter((guest) => unnumbered(guest.name) === unnumbered(name)).length;

function drawLastTap(guests) {
  const { key, does, mark, name, undoes } = lastTap;
  const guest = guests.find((each) => isKnownAs(each, does === "walk-in" ? key : lastTap.guest));
  const refused = queue.uncounted.find((tap) => tap.key === key);
  if (refused) lastTap.reason = refused.reason;
  show(last.querySelector("span"), lastTap.reason ?? `${guest?.name ?? name} ${SAID[does][mark]}.`);
  show(last.querySelector("b"), (guest?.came && guest.seat) || "");
  last.querySelector("button").hidden = Boolean(undoes || lastTap.reason);
}

function drawQueue() {
  const { unsent, problem } = queue;
  const waiting = unsent.length > 0 && queue.ageOf(unsent[0]) >= MILLISECONDS_TO_LAND;
  const outOfTouch = document.body.classList.contains("out-of-touch");
  const phrases = [outOfTouch && "No signal: carry on", waiting && `${unsent.length} unsent, kept on this phone`];
  show(document.getElementById("unsent"), phrases.filter(Boolean).join(" · "));
  if (waiting && problem) say(problem);
  const reasons = queue.uncounted.map(({ name, reason }) => (reason.includes(name) ? reason : `${name}: ${reason}`));
  const list = uncounted.querySelector("ul");
  if (list.textContent !== reasons.join("")) list.replaceChildren(...reasons.map((reason) => element("li", reason)));
  uncounted.hidden = !reasons.length;
}

function draw() {
  // Rows would move under a finger.
  if (isInUse(found)) return document.addEventListener("freed", draw, { once: true });
  drawQueue();
  const guests = guestsNow();
  if (lastTap) drawLastTap(guests);
  if (!served.guests) return;
  walkIn.classList.toggle("primary", drawRows(guests, membersNow(), typed()) === 0);
  walkIn.hidden = served.finished || !searchKey(typed());
  show(walkIn, `Add ${namesakesOf(typed(), guests) ? "another " : ""}“${typed()}” as a walk-in`);
}

function send(tap) {
  queue.add(tap);
  lastTap = queue.unsent.pop();
  draw();
}

found.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-does]");
  if (!button) return;
  const row = button.closest("li");
  const guest = Number(row.dataset.guest) || row.dataset.guest;
  const { does } = button.dataset;
  const shownName = row.querySelector("b").textContent;
  if (row.closest("#members")) {
    send({ does: "walk-in", mark: true, name: shownName, namesakes: namesakesOf(shownName) });
  } else if (does !== "spare") {
    // With these, the server finds a walk-in whom another phone added first.
    const { namesakes } = guestsNow().find((each) => isKnownAs(each, guest)) ?? {};
    send({ does, mark: button.getAttribute("aria-pressed") === "false", guest, name: shownName, namesakes });
  } else if (served.guests) {
    const name = guestsNow().find((each) => isKnownAs(each, guest)).spare_name;
    send({ does: "walk-in", mark: true, guest, name });
  }
});

walkIn.addEventListener("click", () => {
  const name = typed();
  const namesakes = namesakesOf(name);
  if (namesakes && !confirm(`${name} is already on the list. Add a second person with this name?`)) return;
  send({ does: "walk-in", mark: true, name, namesakes });
});

last.querySelector("button").addEventListener("click", () => {
  const { key, does, mark, guest, name, namesakes } = lastTap;
  send({ does, mark: !mark, guest, name, namesakes, undoes: key });
  last.querySelector("p").focus();
});

uncounted.querySelector("button").addEventListener("click", () => queue.dismissUncounted());

// The next name is typed straight over the last.
search.addEventListener("focus", () => search.select());
search.addEventListener("input", draw);
search.form.addEventListener("submit", (event) => {
  event.preventDefault();
  search.blur();
});

queue.addEventListener("change", draw);
for (const news of ["door:list", "live:signal"]) document.addEventListener(news, draw);
setInterval(drawQueue, MILLISECONDS_TO_LAND);
