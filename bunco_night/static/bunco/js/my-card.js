// A guest picks her name once. After that, the guests' link opens her own card.
import { forget, keep, recall } from "./storage.js";

const picked = recall("card");
// Forgotten until the card has loaded, so that a card that is gone cannot trap her.
if (picked && document.getElementById("found")) {
  forget("card");
  location.replace(picked);
} else if (document.getElementById("not-me")) {
  keep("card", location.pathname);
  document.getElementById("not-me").addEventListener("click", () => forget("card"));
}
