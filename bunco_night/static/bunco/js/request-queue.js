// Requests wait in storage until the server has them, and go in the order that they were made.
// Each has its own record, so two tabs never clash. The server's side is web/queues.py.
import { forget, keep, namesStarting, recall } from "./storage.js";

const MOST_IN_A_BATCH = 50;
const SECONDS_TO_ANSWER = 8;
const RETRY_MILLISECONDS = 1500;
const REFUSED = 409;
const NOT_KEPT = " Tell the host: this one is not on the console.";

// crypto.randomUUID needs HTTPS, which party Wi-Fi does not have.
const randomHex = (bytes) =>
  Array.from(crypto.getRandomValues(new Uint8Array(bytes)), (byte) => byte.toString(16).padStart(2, "0")).join("");

// Every key starts with the name of the phone that made it.
const phone = recall("phone") ?? randomHex(3);
keep("phone", phone);
export const isFromAnotherPhone = (key) => /^[0-9a-f]{6}-/.test(key) && !key.startsWith(phone);

export class RequestQueue extends EventTarget {
  // The server's reason for not taking them, such as a full disk.
  problem = "";
  // Stored by the server, but perhaps not yet in what the stream has brought.
  landed = [];
  #sending = false;
  #batchSize = MOST_IN_A_BATCH;
  // By key. No change to the phone's clock upsets a stopwatch, but it may stop while the phone sleeps.
  #stopwatches = new Map();

  // A request goes to `link` plus its own `route`, so those that wait can go through a replaced link.
  constructor({ name, link, route }) {
    super();
    Object.assign(this, { name, link, route });
    setInterval(() => this.send(), RETRY_MILLISECONDS);
    addEventListener("storage", () => this.#changed());
    addEventListener("online", () => this.send());
    document.addEventListener("live:signal", ({ detail: inTouch }) => inTouch && this.send());
    document.addEventListener("visibilitychange", () => this.#stopwatches.clear());
  }

  get unsent() {
    return this.#records(`${this.name}:`);
  }

  get uncounted() {
    return this.#records(`uncounted-${this.name}:`);
  }

  add(request) {
    const key = `${phone}-${randomHex(7)}`;
    // Later than every waiting request, even if the phone's clock has gone back.
    const order = Math.max(Date.now(), (this.unsent.pop()?.order ?? 0) + 1);
    keep(`${this.name}:${order}:${key}`, { ...request, key, order });
    keep(`link-${this.name}`, this.link);
    this.#stopwatches.set(key, performance.now());
    this.#changed();
    this.send();
  }

  // In milliseconds.
  ageOf({ key, order }) {
    const age = this.#stopwatches.has(key) ? performance.now() - this.#stopwatches.get(key) : Date.now() - order;
    return Math.max(Math.round(age), 0);
  }

  dismissUncounted() {
    namesStarting(`uncounted-${this.name}:`).forEach(forget);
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
    for (let batch; (batch = this.#nextBatch()).length; ) {
      const answer = await this.#post(batch).catch(() => null);
      if (answer) for (const request of batch) this.#settle(request, answer);
      this.#changed();
      if (!answer) return;
    }
    this.#batchSize = MOST_IN_A_BATCH;
  }

  #nextBatch() {
    const waiting = this.unsent.slice(0, this.#batchSize);
    const elsewhere = waiting.findIndex(({ route }) => route !== waiting[0].route);
    return elsewhere < 0 ? waiting : waiting.slice(0, elsewhere);
  }

  #settle(request, { uncounted, not_kept: notKept = [] }) {
    const lost = notKept.includes(request.key);
    const reason = uncounted[request.key] && uncounted[request.key] + (lost ? NOT_KEPT : "");
    const nameOf = ({ order, key }) => `${this.name}:${order}:${key}`;
    if (reason) keep(`uncounted-${nameOf(request)}`, { ...request, reason, lost });
    else this.landed.push(request);
    forget(nameOf(request));
    this.#stopwatches.delete(request.key);
    // A late request that its sender then took back is nothing to report.
    const undone = !reason && this.uncounted.find(({ key }) => key === request.undoes);
    if (undone) forget(`uncounted-${nameOf(undone)}`);
  }

  // Resolves to the server's answer, or to null if the requests must be sent again.
  async #post(batch) {
    this.problem = "";
    const patience = new AbortController();
    setTimeout(() => patience.abort(), SECONDS_TO_ANSWER * 1000);
    const reply = await fetch(this.link + (batch[0].route ?? this.route), {
      method: "POST",
      // Asks for any refusal as a sentence rather than a page.
      headers: { "Content-Type": "application/json", "HX-Request": "true" },
      body: JSON.stringify(batch.map((request) => ({ ...request, age: this.ageOf(request) }))),
      signal: patience.signal,
    });
    if (reply.ok) return reply.json();
    const page = new DOMParser().parseFromString(await reply.text(), "text/html");
    const sentence = page.querySelector(".notice")?.textContent ?? "";
    const [{ key }] = batch;
    if (reply.status !== REFUSED) this.problem = sentence;
    else if (batch.length === 1) return { uncounted: { [key]: sentence || "It was refused." }, not_kept: [key] };
    // One unreadable request must not hold up the rest, so find it by sending them singly.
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
