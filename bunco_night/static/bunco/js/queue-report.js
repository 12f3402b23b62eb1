// Tells the scorekeeper which taps are still unsent, and which could not count.
import { element, say } from "./notices.js";

// A tap normally lands well within this, and saying "1 unsent" each time would be a flicker.
const MILLISECONDS_TO_LAND = 1000;
const line = document.getElementById("unsent");
const panel = document.getElementById("uncounted");
let overdue;

function showUnsent(queue) {
  const { unsent, problem } = queue;
  const outOfTouch = document.body.classList.contains("out-of-touch");
  const phrases = [outOfTouch && "Out of touch: keep scoring", unsent.length && `${unsent.length} unsent`];
  line.textContent = phrases.filter(Boolean).join(" · ");
  const young = unsent.length > 0 && queue.ageOf(unsent[0]) < MILLISECONDS_TO_LAND;
  line.classList.toggle("too-soon", young && !outOfTouch);
  const cutOff = outOfTouch || (unsent.length > 0 && !young);
  if (document.body.classList.contains("cut-off") !== cutOff) {
    document.body.classList.toggle("cut-off", cutOff);
    document.dispatchEvent(new Event("cut-off"));
  }
  clearTimeout(overdue);
  if (young) overdue = setTimeout(showUnsent, MILLISECONDS_TO_LAND, queue);
  if (unsent.length && problem) say(`${problem} Your taps are kept on this phone.`);
}

function showUncounted({ uncounted }) {
  const rows = uncounted.map((tap) => element("li", element("b", tap.label), `, round ${tap.round}. ${tap.reason}`));
  const list = panel.querySelector("ul");
  // A screen reader would read the same list again.
  if (list.textContent === rows.map((row) => row.textContent).join("")) return;
  list.replaceChildren(...rows);
  panel.hidden = !rows.length;
  panel.querySelector(".quiet").hidden = uncounted.every(({ lost }) => lost);
  panel.scrollIntoView({ block: "nearest" });
}

export function reportOn(queue) {
  const show = () => {
    showUnsent(queue);
    showUncounted(queue);
  };
  panel.querySelector("button").addEventListener("click", () => queue.dismissUncounted());
  queue.addEventListener("change", show);
  document.addEventListener("live:signal", show);
  show();
}
