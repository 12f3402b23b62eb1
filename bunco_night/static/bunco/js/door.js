// At the door, the next name is typed straight over the last.
import "./look-again.js";

const search = document.getElementById("search");
search.addEventListener("focus", () => search.select());
search.form.addEventListener("submit", (event) => {
  event.preventDefault();
  search.blur();
});
