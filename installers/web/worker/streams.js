// Each live page's event stream. Python says what has changed on it.
import { inTurn, news } from "./site.js";

const SECONDS_A_HEARTBEAT = 5;
// The reply reaches its page first, and a run of taps shares one drawing.
const MILLISECONDS_BEFORE_DRAWING = 50;
// By the id of its page.
const streams = new Map();
let pushing;

export function openStream(page, url) {
  return inTurn(({ server }) => {
    end(page);
    if (!server.streams.open(page, url)) return new Response(null, { status: 404 });
    let stream;
    const body = new ReadableStream({
      start: (controller) => streams.set(page, (stream = controller)),
      cancel: () => streams.get(page) === stream && forget(page),
    });
    push(server, page);
    return new Response(body, { headers: { "Content-Type": "text/event-stream" } });
  });
}

function forget(page) {
  streams.delete(page);
  inTurn(({ server }) => streams.has(page) || server.streams.close(page));
}

function end(page) {
  streams.get(page)?.close();
  streams.delete(page);
}

function push(server, page) {
  const event = server.streams.event(page);
  if (event) return streams.get(page).enqueue(new TextEncoder().encode(`data: ${event}\n\n`));
  end(page);
  return forget(page);
}

function pushAll() {
  for (const page of streams.keys()) inTurn(({ server }) => streams.has(page) && push(server, page));
}

// Not every browser says when a page has stopped listening.
async function heartbeat() {
  for (const page of [...streams.keys()]) {
    if (await clients.get(page)) continue;
    end(page);
    forget(page);
  }
  pushAll();
}

function pushSoon() {
  pushing ??= setTimeout(() => {
    pushing = undefined;
    pushAll();
  }, MILLISECONDS_BEFORE_DRAWING);
}

news.addEventListener("saved", pushSoon);
news.addEventListener("stopped", () => [...streams.keys()].forEach(end));
setInterval(heartbeat, SECONDS_A_HEARTBEAT * 1000);
