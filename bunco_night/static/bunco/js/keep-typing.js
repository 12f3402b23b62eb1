// When a page looks again, whatever has been typed or picked and not yet saved is put back.
const BOXES = 'input:not([type="hidden"]), select, textarea';
const saved = new WeakSet();
let kept = null;

const isTick = (box) => box.type === "checkbox" || box.type === "radio";

function isChanged(box) {
  if (isTick(box)) return box.checked !== box.defaultChecked;
  if (!box.options) return box.value !== box.defaultValue;
  return box.selectedIndex !== Math.max([...box.options].findIndex((option) => option.defaultSelected), 0);
}

// By its id, or else by its form, its name and its place among its namesakes.
function byKey(part, selector) {
  const found = new Map();
  for (const element of part.querySelectorAll(selector)) {
    let key = element.id || `${element.form?.getAttribute("hx-post")} ${element.name}`;
    while (found.has(key)) key += "+";
    found.set(key, element);
  }
  return found;
}

export const hasUnsavedBoxes = (form) => !saved.has(form) && [...form.querySelectorAll(BOXES)].some(isChanged);

export function remember(part) {
  const boxes = [...byKey(part, BOXES)];
  kept = {
    id: part.id,
    typed: boxes.filter(([, box]) => isChanged(box) && !saved.has(box.form)),
    focused: boxes.find(([, box]) => box === document.activeElement)?.[0],
  };
}

document.addEventListener("htmx:afterSwap", ({ target }) => {
  if (target.id !== kept?.id) return;
  const boxes = byKey(target, BOXES);
  for (const [key, old] of kept.typed) {
    const state = isTick(old) ? "checked" : "value";
    if (boxes.has(key)) boxes.get(key)[state] = old[state];
  }
  boxes.get(kept.focused)?.focus({ preventScroll: true });
  kept = null;
});

// Before the reply is acted on, since it may lead to another page.
document.addEventListener("htmx:beforeOnLoad", ({ target, detail }) => {
  if ([200, 204].includes(detail.xhr.status) && target.matches("form")) saved.add(target);
});
document.addEventListener("input", ({ target }) => saved.delete(target.form));
