// The service worker is the server. So every tab has the same one, and pages keep their own addresses.
import { BUILD, FOLDER, buildsFile, downloadBuild, dropOtherBuilds } from "./files.js";
import { report } from "./progress.js";
import { answer, isRunning, start } from "./site.js";
import { openStream } from "./streams.js";

// Without skipWaiting, a new build waits until the last page of the old one has been closed.
addEventListener("install", (event) => event.waitUntil(downloadBuild()));
addEventListener("activate", (event) => event.waitUntil(dropOtherBuilds()));
addEventListener("message", (event) => event.waitUntil(start().then(() => report("ready"))));
addEventListener("fetch", (event) => {
  if (new URL(event.request.url).origin === FOLDER.origin) event.respondWith(route(event));
});

function route({ request, clientId }) {
  const file = buildsFile(request.url);
  if (file) return file;
  if (request.headers.get("Accept") === "text/event-stream") return openStream(clientId, request.url);
  if (!isRunning() && opensAfresh(request)) return startPage();
  return answer(request).catch((error) => (request.mode === "navigate" ? startPage() : Promise.reject(error)));
}

// A link or a form on one of our pages just waits, with that page still showing.
function opensAfresh({ mode, method, referrer, cache }) {
  const isReload = cache === "no-cache" || cache === "reload";
  return mode === "navigate" && method === "GET" && (isReload || !referrer.startsWith(`${FOLDER.origin}/`));
}

// It stands in at any address, and reloads when the site is running.
async function startPage() {
  const html = await (await buildsFile(new URL("start/index.html", BUILD))).text();
  const headers = { "Content-Type": "text/html; charset=utf-8", "Cache-Control": "no-store" };
  return new Response(html.replace("<head>", `<head><base href="${FOLDER}">`), { headers });
}
