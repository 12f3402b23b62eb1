// node compile.mjs PYODIDE PACKAGES SERVER: runs compile.py in the Python that will load its bytecode.
import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

const [pyodide, packages, server] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(`${pyodide}/pyodide.mjs`));
const python = await loadPyodide({
  env: {
    BUNCO_DATA_DIR: "/data",
    BUNCO_PUBLIC_URL: "http://localhost",
    BUNCO_FOLDER_PATH: "/",
    BUNCO_STATIC_PATH: "/static/",
    TZ: "UTC",
    DJANGO_ALLOW_ASYNC_UNSAFE: "true",
    // Docstrings are a megabyte of the download.
    PYTHONOPTIMIZE: "2",
  },
});
python.mountNodeFS("/pyodide", pyodide);
python.mountNodeFS(python.runPython("import site; site.getsitepackages()[0]"), packages);
try {
  python.runPython(readFileSync(new URL("compile.py", import.meta.url), "utf8"));
  python.globals.get("main")(server);
} catch (error) {
  // Uncaught, it would come with a megabyte of Pyodide's source.
  console.error(error.message);
  process.exit(1);
}
