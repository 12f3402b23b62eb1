// Picking a preset loads the form again, so what the host has typed is carried across.
const CARRIED = ["id_name", "id_date", "id_guest_names"];

for (const id of CARRIED) {
  const typed = sessionStorage.getItem(id);
  if (typed !== null) document.getElementById(id).value = typed;
  sessionStorage.removeItem(id);
}

document.querySelector(".presets")?.addEventListener("click", ({ target }) => {
  if (!target.closest("a")) return;
  for (const id of CARRIED) sessionStorage.setItem(id, document.getElementById(id).value);
});
