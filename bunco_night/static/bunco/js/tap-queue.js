// Taps wait in storage until the server has them. Each has its own record, so two tabs never clash.
import { forget, keep, namesStarting, recall } from "./storage.js";

const TAPS_IN_A_REQUEST = 50;
const SECONDS_TO_ANSWER = 8;
const RETRY_MILLISECONDS = 1500;
const REFUSED = 409;

export class TapQueue extends EventTarget {
  // The server's reason for not taking them, such as a full disk.
  problem = "";
  // Stored by the server, but perhaps not yet in the tally that the stream has brought.
  landed = [];
  #sending = false;
  #batchSize = TAPS_IN_A_REQUEST;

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

  async send() {
    if (this.#sending) return;
    this.#sending = true;
    try {
      await this.#drain();
    } finally {
      this.#sending = false;
    }
  }

  async #drain() {
    for (let batch; (batch = this.unsent.slice(0, this.#batchSize)).length; ) {
      const uncounted = await this.#post(batch).catch(() => null);
      if (uncounted) for (const tap of batch) this.#settle(tap, uncounted[tap.key]);
      this.#changed();
      if (!uncounted) return;
    }
    this.#batchSize = TAPS_IN_A_REQUEST;
  }

  #settle(tap, reason) {
    const name = `${tap.order}:${tap.key}`;
    if (reason) keep(`uncounted:${name}`, { ...tap, reason });
    else this.landed.push(tap);
    forget(`tap:${name}`);
    // A late tap that she took back herself is nothing to report.
    const undone = !reason && this.uncounted.find(({ key }) => key === tap.undoes);
    if (undone) forget(`uncounted:${undone.order}:${undone.key}`);
  }

  // Resolves to why any of the taps could not count, by key, or to null if they must be sent again.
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
    const sentence = page.querySelector(".notice")?.textContent ?? "";
    if (reply.status !== REFUSED) this.problem = sentence;
    else if (batch.length === 1) return { [batch[0].key]: `${sentence} Tell the host: this one is not on the console.` };
    // One unreadable tap must not hold up the rest, so find it by sending them singly.
    else this.#batchSize = 1;
    return null;
  }

  #records(start) {
    return namesStarting(start).map(recall).filter(Boolean);
  }

  #changed() {
    this.dispatchEvent(new Event("change"));
  }
}
