// Starts Python, with the site's packages in its file system.
import { LOCK } from "../contents.js";
import { loadPyodide } from "../pyodide.js";
import { BUILD, FOLDER, buildsFile } from "./files.js";

export const DATA = "/data";
const NEWLINE = 10;

// Pyodide fetches its own two files, and a worker's fetch does not come back through the worker.
self.fetch = (url) => buildsFile(`${url}.bin`);

export async function startPython() {
  const packages = buildsFile(`${BUILD}packages.bin`).then((file) => file.arrayBuffer());
  const runtime = await (await buildsFile(`${BUILD}pyodide.asm.js.bin`)).text();
  return loadPyodide({
    indexURL: BUILD.href,
    lockFileContents: LOCK,
    createPyodideModule: new Function(runtime)(),
    fsInit: async (FS, { sitePackages }) => unpack(FS, sitePackages, new Uint8Array(await packages)),
    env: {
      BUNCO_DATA_DIR: DATA,
      BUNCO_PUBLIC_URL: FOLDER.origin,
      BUNCO_FOLDER_PATH: decodeURI(FOLDER.pathname),
      BUNCO_STATIC_PATH: `${BUILD.pathname}static/`,
      TZ: Intl.DateTimeFormat().resolvedOptions().timeZone,
      // Pyodide always has an event loop, which Django would take for async code.
      DJANGO_ALLOW_ASYNC_UNSAFE: "true",
    },
  });
}

// A line of JSON gives each file's path and size, and their bytes follow. Nothing is copied.
function unpack(FS, folder, bytes) {
  let at = bytes.indexOf(NEWLINE) + 1;
  for (const [path, size] of JSON.parse(new TextDecoder().decode(bytes.subarray(0, at)))) {
    if (size === null) FS.mkdir(`${folder}/${path}`);
    else FS.writeFile(`${folder}/${path}`, bytes.subarray(at, (at += size)), { canOwn: true });
  }
}
