// Runs the site, one call at a time. No reply leaves before what it changed is on the device's storage.
import { SERVER } from "../contents.js";
import { FOLDER } from "./files.js";
import { report, reportFailure } from "./progress.js";
import { DATA, startPython } from "./python.js";
import { StoredFolder } from "./storage.js";

const MILLISECONDS_A_TICK = 250;
const HAVE_NO_BODY = [204, 205, 304];

// "saved" follows each change that is stored, and "stopped" the loss of Python's memory.
export const news = new EventTarget();

let starting, running;
let line = Promise.resolve();
let hasFailedToSave = false;

export const isRunning = () => Boolean(running);
export const start = () => (starting ??= open());

async function open() {
  try {
    report("starting");
    const python = await startPython();
    report("opening");
    const folder = new StoredFolder(python.FS, DATA);
    await folder.load();
    // Importing makes next to no garbage, so looking for it would only delay the first page.
    const server = python.runPython(`
      import gc
      gc.disable()
      from ${SERVER} import Server
      server = Server()
      gc.freeze()
      gc.enable()
      server
    `);
    const call = python.runPython(`
      from pyodide.ffi import to_js
      lambda method, url, headers, body: to_js(server.answer(method, url, headers.to_py(), body.to_bytes()))
    `);
    running = { server, call, folder };
    report("ready");
    setTimeout(tick, MILLISECONDS_A_TICK, running);
    return running;
  } catch (error) {
    starting = undefined;
    reportFailure("opening", error);
    throw error;
  }
}

// The next call starts again from what is stored. Python's caches trust revisions never to go back.
function stop() {
  starting = running = undefined;
  news.dispatchEvent(new Event("stopped"));
}

export function inTurn(work) {
  const done = line.then(start).then(work);
  line = done.catch((error) => {
    console.error(error);
    // Python's own errors leave it fit to go on, unlike running out of memory.
    if (error.name !== "PythonError") stop();
  });
  return done;
}

// Resolves to the trouble, if there is any.
async function save(folder, { checkingRoom = false } = {}) {
  try {
    if (checkingRoom) await folder.checkRoom();
    if (await folder.save()) news.dispatchEvent(new Event("saved"));
    return undefined;
  } catch (error) {
    return error.name === "QuotaExceededError" ? "full" : "failed";
  }
}

export async function answer(request) {
  const { method } = request;
  const url = request.url.replace(`${FOLDER}index.html`, FOLDER);
  const headers = [...request.headers, ["Referer", request.referrer]];
  const body = new Uint8Array(await request.arrayBuffer());

  return inTurn(async ({ call, folder }) => {
    const ask = (...more) => asResponse(request, ...call(method, url, [...headers, ...more], body));
    // Even with the storage full, every page can be read and every file downloaded.
    if (method === "GET" || method === "HEAD") {
      const response = ask();
      await save(folder);
      return response;
    }
    // Taking a change back costs a new start, and a pad sends its taps again and again.
    const noRoom = hasFailedToSave && (await save(folder, { checkingRoom: true }));
    if (noRoom === "full") return ask(["Storage-Trouble", noRoom]);
    const response = ask();
    const trouble = await save(folder);
    hasFailedToSave = Boolean(trouble);
    if (!trouble) return response;
    stop();
    return ask(["Storage-Trouble", trouble]);
  });
}

function asResponse(request, status, headerList, content) {
  const headers = new Headers(headerList);
  // A made-up response has no address of its own to be relative to.
  if (headers.has("Location")) headers.set("Location", new URL(headers.get("Location"), request.url));
  const isEmpty = request.method === "HEAD" || HAVE_NO_BODY.includes(status);
  return new Response(isEmpty ? null : content, { status, headers });
}

// Clocks run out, and a practice party's tables play.
async function tick(site) {
  if (site !== running) return;
  await inTurn(({ server, folder }) => (server.tick(), save(folder))).catch(() => {});
  setTimeout(tick, MILLISECONDS_A_TICK, site);
}
