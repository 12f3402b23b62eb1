// Shows the prizes that the server suggests for a buy-in, until the host changes one.
const form = document.getElementById("party_form");
const { suggest_prizes: suggesting, suggest_terms: suggestingTerms } = form.elements;
const PRIZE_BOXES = '#awards [name$="-prize_kind"], #awards [name$="-worth"]';

const hasPrizes = () => [...form.querySelectorAll(PRIZE_BOXES)].some((box) => box.value);
const announce = (what, on = form) => on.dispatchEvent(new Event(what, { bubbles: true }));

function showButtons() {
  document.getElementById("suggested").hidden = !(suggesting.value && hasPrizes());
  document.getElementById("suggest")?.toggleAttribute("hidden", Boolean(suggesting.value) || hasPrizes());
}

function fill(values) {
  const boxes = [...form.querySelectorAll(PRIZE_BOXES)];
  if (suggestingTerms.value) boxes.push(form.elements.for_guests);
  for (const box of boxes) box.value = values[box.name] ?? "";
  if (suggestingTerms.value && values.round_to) form.elements.round_to.value = values.round_to;
  announce("input");
}

function start() {
  suggesting.value = "yes";
  if (!form.elements.for_guests.value) suggestingTerms.value = "yes";
}

// Each award that has a prize is now the host's own.
function stop() {
  suggesting.value = suggestingTerms.value = "";
  for (const kind of form.querySelectorAll('#awards [name$="-prize_kind"]')) {
    if (kind.value) announce("input", kind);
  }
}

form.addEventListener("input", ({ target }) => {
  if (["for_guests", "round_to"].includes(target.name)) suggestingTerms.value = "";
  if (target.name === "buy_in" && !suggesting.value && !hasPrizes() && !("declined" in form.dataset)) start();
  if (suggesting.value && target.matches(PRIZE_BOXES)) stop();
  if (suggesting.value && ["buy_in", "for_guests"].includes(target.name)) announce("change");
  showButtons();
});

form.addEventListener("click", ({ target }) => {
  if (target.id === "suggest") start();
  else if (target.id === "no-prizes") {
    fill({});
    stop();
    form.dataset.declined = "";
  } else return;
  showButtons();
  announce("change");
});

form.addEventListener("htmx:afterSwap", ({ target }) => {
  const offer = target.querySelector("[data-suggested]");
  if (offer && suggesting.value) fill(JSON.parse(offer.dataset.suggested));
  showButtons();
});
showButtons();
