// The round, table and seating that the pad is showing. Every tap carries them.
const pad = document.getElementById("pad");

export function madeOn() {
  const value = (name) => pad.querySelector(`#made-on [name="${name}"]`)?.value;
  if (!value("round")) return null;
  return { round: Number(value("round")), table: Number(pad.dataset.table), seating: value("seating") };
}
