// This build's own files, kept on the device from the first visit.
import { SIZES } from "../contents.js";
import { report, reportFailure } from "./progress.js";

export const FOLDER = new URL(registration.scope);
// Its name is a digest of what it holds, so no cache can mix two builds.
export const BUILD = new URL("..", import.meta.url);

const sizes = new Map(Object.entries(SIZES).map(([name, size]) => [new URL(name, BUILD).href, size]));
const fromNetwork = fetch.bind(self);
const opening = caches.open(BUILD.href);

// Undefined for any other address.
export function buildsFile(url) {
  const [address] = String(url).split("?");
  return sizes.has(address) ? kept(address) : undefined;
}

async function kept(address, onBytes = () => {}) {
  const cache = await opening;
  const found = await cache.match(address);
  if (found) return found;
  await cache.put(address, await download(address, onBytes));
  return cache.match(address);
}

// A plain server compresses nothing, so the build has gzipped its .bin files.
async function download(address, onBytes) {
  const reply = await fromNetwork(address);
  if (!reply.ok) throw new Error(`${address} answered ${reply.status}.`);
  const count = (chunk, onward) => (onBytes(chunk.length), onward.enqueue(chunk));
  let body = reply.body.pipeThrough(new TransformStream({ transform: count }));
  if (address.endsWith(".bin")) body = body.pipeThrough(new DecompressionStream("gzip"));
  const type = address.endsWith(".wasm.bin") ? "application/wasm" : reply.headers.get("Content-Type");
  return new Response(await new Response(body).arrayBuffer(), { headers: { "Content-Type": type } });
}

export async function downloadBuild() {
  const total = [...sizes.values()].reduce((sum, size) => sum + size);
  let arrived = 0;
  const onBytes = (bytes) => report("downloading", (arrived += bytes) / total);
  try {
    await Promise.all([...sizes.keys()].map((address) => kept(address, onBytes)));
    // Throws in a browser that is too old, where Pyodide itself would only hang.
    await WebAssembly.compile(await (await kept(`${BUILD}pyodide.asm.wasm.bin`)).arrayBuffer());
  } catch (error) {
    reportFailure("downloading", error);
    throw error;
  }
}

export async function dropOtherBuilds() {
  const isOurs = (name) => name.replace(/[^/]+\/$/, "") === FOLDER.href;
  const others = (await caches.keys()).filter((name) => isOurs(name) && name !== BUILD.href);
  await Promise.all(others.map((name) => caches.delete(name)));
}
