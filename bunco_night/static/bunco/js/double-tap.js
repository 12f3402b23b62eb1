// A second tap does no second thing: for a moment, an unseen shield lies where the first one fell.
// It stays there whatever arrives beneath, the next page included, and no keyboard ever meets it.
// A tap that it stops is told so.
// Not a module, since it must be up before a new page is first drawn. Its style is in palette.css.
{
  const MILLISECONDS = 750;
  const CONTROLS = 'a, button, summary, label, [type="submit"], [type="checkbox"], [type="radio"]';
  // Every tap on a scoring key is a roll, and a double click in a box selects a word.
  const LEFT_ALONE = '[data-repeats], textarea, select, input:not([type="submit"], [type="checkbox"], [type="radio"])';
  const MILLISECONDS_EXPLAINED = 1500;
  const FINGER = 48;
  const WHOLE_SCREEN = { x: 0, y: 0, size: 20000 };
  const page = document.documentElement;
  const why = Object.assign(document.createElement("p"), { id: "ignored" });
  let covered, lowering, fading;

  const raise = ({ x, y, size }, milliseconds) => {
    covered = { x, y, size };
    for (const [name, value] of Object.entries(covered)) page.style.setProperty(`--shield-${name}`, `${value}px`);
    page.classList.add("shielded");
    clearTimeout(lowering);
    lowering = setTimeout(() => page.classList.remove("shielded"), milliseconds);
  };

  const shield = (spot) => {
    raise(spot, MILLISECONDS);
    try {
      sessionStorage.setItem("shield", JSON.stringify({ ...spot, time: Date.now() }));
    } catch {
      // With storage blocked, the shield ends with this page.
    }
  };

  const shieldClick = ({ target, detail: clicks, clientX, clientY }) => {
    if (!clicks || !target.closest(CONTROLS) || target.closest(LEFT_ALONE)) return;
    shield({ x: clientX, y: clientY, size: FINGER });
  };

  const fellOnShield = ({ target, clientX, clientY }) =>
    page.classList.contains("shielded") &&
    target.matches("body, dialog") &&
    Math.max(Math.abs(clientX - covered.x), Math.abs(clientY - covered.y)) <= covered.size / 2;

  const explain = ({ target, clientY }) => {
    why.textContent = covered.size === FINGER ? "Second tap ignored" : "Tap ignored: the screen had just changed";
    why.style.setProperty("--tapped-at", `${clientY}px`);
    // In the dialog, if that is where it fell, since nothing else can lie above one.
    target.append(why);
    clearTimeout(fading);
    fading = setTimeout(() => why.remove(), MILLISECONDS_EXPLAINED);
  };

  why.setAttribute("role", "alert");
  document.addEventListener("click", (tap) => (fellOnShield(tap) ? explain(tap) : shieldClick(tap)), { capture: true });
  // Nor may the second tap select a word, or take the focus.
  document.addEventListener("mousedown", (tap) => fellOnShield(tap) && tap.preventDefault());
  // The browser's own question does not say where it was tapped. The timer fires once it is answered.
  addEventListener("htmx:confirm", ({ detail }) => detail.question && setTimeout(() => shield(WHOLE_SCREEN)));
  // Sent by a page whose buttons have all just changed, perhaps under a falling finger.
  addEventListener("new-screen", () => shield(WHOLE_SCREEN));

  try {
    const last = JSON.parse(sessionStorage.getItem("shield"));
    const age = last ? Date.now() - last.time : Infinity;
    if (age >= 0 && age < MILLISECONDS) raise(last, MILLISECONDS - age);
  } catch {
    // As above.
  }
}
