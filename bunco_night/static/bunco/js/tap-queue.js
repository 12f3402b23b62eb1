// Taps wait in storage until the server has them. Each has its own record, so two tabs never clash.
import { forget, keep, namesStarting, recall } from "./storage.js";

const TAPS_IN_A_REQUEST = 50;
const SECONDS_TO_ANSWER = 8;
const RETRY_MILLISECONDS = 1500;

export class TapQueue extends EventTarget {
  // The server's reason for not taking them, such as a full disk.
  problem = "";
  // Stored by the server, but perhaps not yet in the tally that the stream has brought.
  landed = [];
  #sending = null;

  constructor(url) {
    super();
    this.url = url;
    setInterval(() => this.send(), RETRY_MILLISECONDS);
    addEventListener("storage", () => this.#changed());
    addEventListener("online", () => this.send());
  }

  get unsent() {
    return this.#records("tap:");
  }

  get uncounted() {
    return this.#records("uncounted:");
  }

  add(tap) {
    // crypto.randomUUID needs HTTPS, which party Wi-Fi does not have.
    const bytes = crypto.getRandomValues(new Uint8Array(10));
    const key = Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
    // Later than every waiting tap, even if the phone's clock has gone back.
    const order = Math.max(Date.now(), (this.unsent.at(-1)?.order ?? 0) + 1);
    keep(`tap:${order}:${key}`, { ...tap, key, order });
    this.#changed();
    this.send();
  }

  dismissUncounted() {
    namesStarting("uncounted:").forEach(forget);
    this.#changed();
  }

  // Resolves to whether everything has landed.
  send() {
    this.#sending ??= this.#drain().finally(() => (this.#sending = null));
    return this.#sending;
  }

  async #drain() {
    for (let batch; (batch = this.unsent.slice(0, TAPS_IN_A_REQUEST)).length; ) {
      const uncounted = await this.#post(batch).catch(() => null);
      for (const tap of uncounted ? batch : []) {
        const name = `${tap.order}:${tap.key}`;
        if (uncounted[tap.key]) keep(`uncounted:${name}`, { ...tap, reason: uncounted[tap.key] });
        else this.landed.push(tap);
        forget(`tap:${name}`);
      }
      this.#changed();
      if (!uncounted) return false;
    }
    return true;
  }

  async #post(batch) {
    this.problem = "";
    const patience = new AbortController();
    setTimeout(() => patience.abort(), SECONDS_TO_ANSWER * 1000);
    const reply = await fetch(this.url, {
      method: "POST",
      // Asks for any refusal as a sentence rather than a page.
      headers: { "Content-Type": "application/json", "HX-Request": "true" },
      body: JSON.stringify(batch),
      signal: patience.signal,
    });
    if (reply.ok) return (await reply.json()).uncounted;
    const page = new DOMParser().parseFromString(await reply.text(), "text/html");
    this.problem = page.querySelector(".notice")?.textContent ?? "";
    return null;
  }

  #records(start) {
    return namesStarting(start).map(recall).filter(Boolean);
  }

  #changed() {
    this.dispatchEvent(new Event("change"));
  }
}
