import { createHash } from "node:crypto";
import { existsSync, readFileSync } from "node:fs";

import js from "@eslint/js";
import compat from "eslint-plugin-compat";
import esX from "eslint-plugin-es-x";
import globals from "globals";

const checksum = (path) => createHash("sha256").update(readFileSync(path)).digest("hex");

// A script from before the linter is exempt only until its first edit.
const untouched = readFileSync(new URL("released-scripts.sha256", import.meta.url), "utf8")
  .trim()
  .split("\n")
  .map((line) => line.split("  "))
  .filter(([released, path]) => existsSync(path) && checksum(path) === released)
  .map(([, path]) => path);

export default [
  js.configs.recommended,
  {
    // A script may switch off a rule of the browser check, on a line that first tests for the feature.
    plugins: { compat, "es-x": esX },
    linterOptions: { reportUnusedDisableDirectives: "off" },
    languageOptions: { globals: { ...globals.browser, htmx: "readonly" } },
    rules: { eqeqeq: ["error", "smart"], "no-var": "error", "prefer-const": "error" },
  },
  { files: ["installers/web/worker/*"], languageOptions: { globals: globals.serviceworker } },
  { files: ["installers/web/*.mjs"], languageOptions: { globals: globals.node } },
  { ignores: untouched },
];
