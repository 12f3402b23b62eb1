// A hall's tables do not fit one screen, so the board turns its own pages.
const SECONDS_A_PAGE = 8;
const pages = document.getElementById("pages");
const hold = document.getElementById("hold");
const held = () => hold.getAttribute("aria-pressed") === "true";

function turn() {
  const { top, bottom } = pages.getBoundingClientRect();
  const cut = [...pages.querySelectorAll(".tile, .awards > li")].find(
    (tile) => tile.getBoundingClientRect().bottom > bottom + 1,
  );
  const step = cut && cut.getBoundingClientRect().top - top;
  pages.scrollTo({ top: step && !pages.querySelector(".spotlight") ? pages.scrollTop + step : 0 });
}

function offerHold() {
  hold.hidden = pages.scrollHeight <= pages.clientHeight + 1;
}

hold.addEventListener("click", () => hold.setAttribute("aria-pressed", !held()));
document.addEventListener("live:swapped", offerHold);
setInterval(() => held() || turn(), SECONDS_A_PAGE * 1000);
offerHold();
