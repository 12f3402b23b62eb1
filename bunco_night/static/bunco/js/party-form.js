// Shows only the parts of the party form that apply, and adds and reorders its awards.
const form = document.getElementById("party_form");
// An award with any of these changed is the host's own, and no longer comes and goes by itself.
const MAKES_IT_OWN = '[name$="-title"], [name$="-category"], [name$="-prize_kind"]';

// The server lists the conditions, as selectors that must each match within the nearest scope.
function showWhatApplies() {
  for (const part of form.querySelectorAll("[data-shown-if]")) {
    const scope = part.parentElement.closest("[data-scope]");
    const applies = JSON.parse(part.dataset.shownIf).every((selector) => scope.querySelector(selector));
    part.hidden = !applies && !part.querySelector(".errorlist");
    // A disabled box is not sent, so its setting stays as it is stored.
    if (part.matches("fieldset")) part.disabled = part.hidden;
  }
  for (const tick of form.querySelectorAll('[name$="-DELETE"]')) {
    tick.closest(".award").classList.toggle("removed", tick.checked);
  }
}

function addAward() {
  const total = form.elements["awards-TOTAL_FORMS"];
  const list = document.getElementById("awards");
  const blank = document.getElementById("blank-award").innerHTML;
  list.insertAdjacentHTML("beforeend", blank.replaceAll("__prefix__", total.value));
  total.value = Number(total.value) + 1;
  list.lastElementChild.querySelector('[name$="-title"]').focus();
}

function moveUp(button) {
  const award = button.closest(".award");
  const shown = [...award.parentElement.children].filter((each) => !each.hidden);
  shown[shown.indexOf(award) - 1]?.before(award);
  form.querySelectorAll('[name$="-position"]').forEach((position, index) => (position.value = index + 1));
  button.focus();
}

form.addEventListener("click", ({ target }) => {
  if (target.id === "add-award") addAward();
  else if (target.matches(".move-up")) moveUp(target);
  else return;
  form.toggleAttribute("data-unsaved", true);
  showWhatApplies();
});

form.addEventListener("input", ({ target }) => {
  if (target.matches(MAKES_IT_OWN)) {
    const award = target.closest(".award");
    delete award.dataset.shownIf;
    award.querySelector('[name$="-suggested"]').value = "";
  }
  showWhatApplies();
});

// A preset redraws the form, so it needs what was typed in the parts that are put away, too.
form.addEventListener("htmx:configRequest", ({ detail }) => {
  if (!detail.elt.closest(".presets")) return;
  const putAway = form.querySelectorAll("fieldset:disabled");
  for (const part of putAway) part.disabled = false;
  const typed = new FormData(form);
  for (const part of putAway) part.disabled = true;
  for (const [name, value] of [...typed].filter(([name]) => !detail.formData.has(name))) {
    detail.formData.append(name, value);
  }
  form.toggleAttribute("data-unsaved", true);
});

// A browser sends a date with no month, or a number with a letter in it, as an empty box.
form.addEventListener("submit", (event) => {
  const box = [...form.querySelectorAll("input:enabled")].find((each) => each.validity.badInput);
  if (!box) return;
  event.preventDefault();
  for (const fold of form.querySelectorAll("details")) fold.open ||= fold.contains(box);
  box.reportValidity();
});

form.addEventListener("htmx:afterSwap", showWhatApplies);
// After Back, the browser refills the boxes only once the page has loaded.
addEventListener("pageshow", () => setTimeout(showWhatApplies));
showWhatApplies();

const fault = form.querySelector(".errorlist");
if (fault) {
  fault.tabIndex = -1;
  fault.focus({ preventScroll: true });
  fault.scrollIntoView({ block: "center" });
}
