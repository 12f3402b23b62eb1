// Sends a queue from a page that is not its own, and says how that is going.
import { RequestQueue } from "./request-queue.js";
import { recall } from "./storage.js";

const made = (tag, properties) => Object.assign(document.createElement(tag), properties);

function progress({ unsent: { length }, problem, uncounted }) {
  if (length) return [`${length} ${length === 1 ? "tap is" : "taps are"} still to be sent from this phone. ${problem}`];
  const refused = uncounted.map(({ label, name, reason }) => `Not counted: ${label ?? name}. ${reason}`);
  return ["The taps that were waiting on this phone have been sent.", ...refused];
}

export function sendLeftOver(name, page) {
  // This page's own link comes first, since the remembered one may have been replaced.
  const link = location.pathname.match(`.*/${page}/[^/]+/`)?.[0] ?? recall(`link-${name}`);
  if (!link) return;
  const queue = new RequestQueue({ name, link, route: "taps/" });
  const [words, ok] = [made("div"), made("button", { type: "button", textContent: "OK" })];
  const panel = made("aside", { className: "left-over", ariaLabel: "Waiting taps" });
  words.setAttribute("role", "status");
  panel.append(words, ok);
  document.body.prepend(panel);

  const show = () => {
    const lines = progress(queue);
    // A screen reader would read the same lines again.
    if (words.textContent !== lines.join("")) words.replaceChildren(...lines.map((textContent) => made("p", { textContent })));
    ok.hidden = queue.unsent.length > 0;
    if (ok.hidden) panel.hidden = false;
  };
  ok.addEventListener("click", () => {
    queue.dismissUncounted();
    panel.hidden = true;
  });
  queue.addEventListener("change", show);
  show();
  queue.send();
}
