// Taps can outlive the pad or the door that they were made on. Any other page of the party sends them.
import { namesStarting } from "./storage.js";

// Each queue, and its own page: the id of that page's main element, and the word in its link.
const PAGES = { tap: "pad", door: "door" };
const sending = new Set();

addEventListener("pageshow", async () => {
  for (const [name, page] of Object.entries(PAGES)) {
    if (sending.has(name) || document.getElementById(page) || !namesStarting(`${name}:`).length) continue;
    sending.add(name);
    const { sendLeftOver } = await import("./left-over-report.js");
    sendLeftOver(name, page);
  }
});
