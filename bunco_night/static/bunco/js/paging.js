// A hall's tables do not fit one screen, so the board turns its own pages.
const SECONDS_A_PAGE = 8;
const pages = document.getElementById("pages");
const hold = document.getElementById("hold");
const held = () => hold.getAttribute("aria-pressed") === "true";
let turning;

function turn() {
  const { top, bottom } = pages.getBoundingClientRect();
  // A hall's rule stays at the top of every page.
  const start = pages.querySelector(".rule")?.getBoundingClientRect().bottom || top;
  const cut = [...pages.querySelectorAll(".tile, .awards > li, .how-we-play > section")].find((tile) => {
    const box = tile.getBoundingClientRect();
    return box.bottom > bottom + 1 && box.top > start + 1;
  });
  const step = cut && cut.getBoundingClientRect().top - start;
  pages.scrollTo({ top: step && !pages.querySelector(".spotlight") ? pages.scrollTop + step : 0 });
}

function start() {
  clearInterval(turning);
  turning = setInterval(() => held() || turn(), SECONDS_A_PAGE * 1000);
  if (!held()) pages.scrollTo({ top: 0 });
}

function offerHold() {
  hold.hidden = pages.scrollHeight <= pages.clientHeight + 1;
}

hold.addEventListener("click", () => hold.setAttribute("aria-pressed", !held()));
document.addEventListener("live:swapped", offerHold);
document.addEventListener("cue:over", start);
addEventListener("resize", offerHold);
start();
offerHold();
