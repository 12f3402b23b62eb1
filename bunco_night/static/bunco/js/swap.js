// Puts the server's parts into the page, without eating a tap, focus or a half-made choice.
import { isInUse } from "./in-use.js";

const waiting = new Map();
const shown = new WeakMap();

// Taken before any other script has touched the page.
for (const element of document.querySelectorAll("main [id], header [id], aside [id], dialog [id]")) {
  shown.set(element, element.innerHTML);
}

function replace(element, html) {
  const fresh = document.createElement("template");
  fresh.innerHTML = html;
  if (shown.get(element) === fresh.innerHTML) return;
  shown.set(element, fresh.innerHTML);

  const focused = element.contains(document.activeElement) ? document.activeElement.id : "";
  for (const old of element.querySelectorAll("input[id], select[id], details[id]")) {
    const twin = fresh.content.getElementById(old.id);
    for (const state of ["checked", "value", "open"]) if (twin && state in old) twin[state] = old[state];
  }
  element.replaceChildren(fresh.content);
  htmx.process(element);
  if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
}

function flush() {
  // Parts arrive together and are shown together, or a pad could mix two rounds.
  if (!waiting.size || [...waiting.keys()].some((id) => isInUse(document.getElementById(id)))) return;
  for (const [id, html] of waiting) {
    const part = document.getElementById(id);
    if (part) replace(part, html);
  }
  waiting.clear();
  document.dispatchEvent(new Event("live:swapped"));
}

export function swapIn(parts) {
  // A listener may put something else in a part's place.
  document.dispatchEvent(new CustomEvent("live:arriving", { detail: parts }));
  for (const [id, html] of Object.entries(parts)) {
    // Newest last, since one part can hold another.
    waiting.delete(id);
    waiting.set(id, html);
  }
  flush();
}

document.addEventListener("freed", flush);
