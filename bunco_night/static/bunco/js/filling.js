// Gives the board's tables, awards or finalists the columns and the largest type with which they all fit on the screen.
// Where even the smallest readable type is too large, paging.js turns the pages instead.
const MOST_THAT_COULD_FIT = 80;
const MOST_COLUMNS = 10;
// Type sizes, in hundredths of the screen's height.
const LARGEST = 7;
const SMALLEST = { few: 3, some: 2.1, hall: 2, awards: 2.1 };
const STEP = 0.1;
// Narrow columns break names over more lines, so they must bring clearly larger type.
const WORTH_ANOTHER_COLUMN = 1.2;
const pages = document.getElementById("pages");
const onATv = matchMedia("(min-width: 56rem) and (min-height: 30rem)");
// Within a stage of a round the type only shrinks, so that it does not jump about as tables finish.
let last = {};

function apply({ columns, size }) {
  pages.style.setProperty("--columns", columns);
  pages.style.setProperty("--type", `${size}vh`);
}

function fits(tiles, layout) {
  apply(layout);
  const tooNarrow = (box) => box.scrollWidth > box.clientWidth + 1;
  return pages.scrollHeight <= pages.clientHeight + 1 && ![...tiles.querySelectorAll(".names, h2, p, b")].some(tooNarrow);
}

function bestLayout(tiles, smallest, largest) {
  let best = null;
  for (let columns = 1; columns <= Math.min(tiles.children.length, MOST_COLUMNS); columns += 1) {
    let [low, high] = [best ? best.size * WORTH_ANOTHER_COLUMN : smallest, largest];
    if (low > high || !fits(tiles, { columns, size: low })) continue;
    while (high - low > STEP) {
      const size = (low + high) / 2;
      if (fits(tiles, { columns, size })) low = size;
      else high = size;
    }
    best = { columns, size: low };
  }
  return best;
}

function fill() {
  const tiles = pages.querySelector(".tiles, .ceremony > h2 + .awards, .finalists");
  document.body.classList.toggle("bare-sidebar", !document.querySelector(".sidebar [id] > *"));
  pages.classList.remove("filled");
  if (!tiles?.offsetParent || !onATv.matches || tiles.children.length > MOST_THAT_COULD_FIT) return;
  const kind = tiles.dataset.size ?? "awards";
  const texts = [...document.querySelectorAll("#round strong, #news")].map((part) => part.textContent);
  const scene = [texts, kind, tiles.dataset.stage, tiles.children.length, pages.clientWidth, pages.clientHeight].join();
  const earlier = last.scene === scene && last.layout;
  pages.classList.add("filled");
  const layout = earlier && fits(tiles, earlier)
    ? earlier
    : bestLayout(tiles, SMALLEST[kind], earlier ? earlier.size : LARGEST);
  last = { scene, layout };
  if (layout) apply(layout);
  else pages.classList.remove("filled");
}

document.addEventListener("live:swapped", fill);
addEventListener("resize", fill);
fill();
