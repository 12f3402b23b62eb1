// Replays this phone's taps over the server's tally. All it knows of the rules is on the buttons.
const keyFor = (seat, kind) => document.getElementById(`key-${seat}-${kind}`);

// The round, table and seating that the pad is showing. Every tap carries them.
export function madeOn() {
  const value = (name) => document.querySelector(`#made-on [name="${name}"]`)?.value;
  if (!value("round")) return null;
  const { table } = document.getElementById("pad").dataset;
  return { round: Number(value("round")), table: Number(table), seating: value("seating") };
}

export function describe({ seat, kind }) {
  const name = document.querySelector(`.player[data-seat="${seat}"] b`).textContent;
  return keyFor(seat, kind)?.getAttribute("aria-label") ?? `${name} ${kind}`;
}

export function replay(served, taps) {
  const undone = new Set([...served.undone, ...taps.map((tap) => tap.undoes)]);
  const entries = new Map(served.rolls.map(([key, seat, kind]) => [key, { key, seat, kind }]));
  for (const tap of taps) if (!tap.undoes && !entries.has(tap.key)) entries.set(tap.key, tap);
  return [...entries.values()].filter((entry) => !undone.has(entry.key));
}

export function totalsOf(entries) {
  const totals = {};
  for (const { seat, kind } of entries) {
    const button = keyFor(seat, kind);
    if (!button) continue;
    const { side } = button.closest(".player").dataset;
    totals[side] = "resets" in button.dataset ? 0 : (totals[side] ?? 0) + Number(button.dataset.points);
  }
  return totals;
}
