// Asks before a host leaves a form with changes that are not saved.
import { hasUnsavedBoxes } from "./keep-typing.js";

const FORMS = 'form[method="post"], form[hx-post]';
// After Back, a browser refills boxes with what has been saved already.
let typed = false;
let leaving = false;

// A form that came back refused, or was rearranged, shows no change in its boxes.
const isUnsaved = (form) => form.matches("[data-unsaved]") || (typed && hasUnsavedBoxes(form));
const wouldLoseWork = () => !leaving && [...document.querySelectorAll(FORMS)].some(isUnsaved);

document.addEventListener("input", () => ([typed, leaving] = [true, false]));
addEventListener("submit", ({ defaultPrevented }) => (leaving = !defaultPrevented));
addEventListener("beforeunload", (event) => wouldLoseWork() && event.preventDefault());

// An iPad ignores beforeunload.
addEventListener("click", (event) => {
  const link = event.target.closest('a[href]:not([href^="#"], [target], [download])');
  if (!link || event.defaultPrevented || event.ctrlKey || event.metaKey || !wouldLoseWork()) return;
  leaving = confirm("Leave without saving your changes?");
  if (!leaving) event.preventDefault();
});
