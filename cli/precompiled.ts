import { createRequire } from "node:module";
import { fileURLToPath } from "node:url";
import { Script } from "node:vm";

const require = createRequire(import.meta.url);
// As an ES module it would load all of its streams and promises first.
const { readFileSync }: typeof import("node:fs") = require("node:fs");

/**
 * The exports of a script that the build wrote, with its bytecode beside it. V8 takes the bytecode only if the same
 * version made it, and otherwise compiles the script as usual.
 */
export function loadPrecompiled(script: URL): unknown {
  const filename = fileURLToPath(script);
  const cachedData = readFileSync(`${filename}.bytecode`);
  const define = new Script(readFileSync(filename, "utf8"), { filename, cachedData }).runInThisContext();
  const module = { exports: {} };
  define(module, require, script.href);
  return module.exports;
}
