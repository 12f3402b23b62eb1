// A server knows neither the host's time zone nor their clipboard.
const zones = document.getElementById("own-zone");
if (zones && !zones.value) {
  zones.value = Intl.DateTimeFormat().resolvedOptions().timeZone;
  if (zones.selectedIndex < 0) zones.value = "";
}

document.addEventListener("click", ({ target }) => {
  if (!target.dataset.copies) return;
  document.getElementById(target.dataset.copies).select();
  // navigator.clipboard is withheld on plain HTTP.
  if (document.execCommand("copy")) target.textContent = "Copied";
});

// The preview of a sheet answers a form. Back to it then opens the page afresh, and not the browser's warning.
if (document.getElementById("reading")) history.replaceState(history.state, "", location.href);
