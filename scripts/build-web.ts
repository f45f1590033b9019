import fs from "node:fs";
import path from "node:path";
import { build } from "esbuild";
import { execa } from "execa";
import { writeLicences } from "./licences";

const OUT = path.join("dist", "web");
const STANDALONE = path.join(".next", "standalone");
/** Native code, built for this machine alone. Images are not optimised, and the command brings SQLite. */
const LEFT_OUT = /[\\/]node_modules[\\/](sharp|@img|better-sqlite3)([\\/]|$)/;

// Its output is shown on failure only.
await execa("next", ["build"], { preferLocal: true, env: { NEXT_TELEMETRY_DISABLED: "1" } });

fs.rmSync(OUT, { recursive: true, force: true });
for (const folder of [".next", "node_modules"]) {
  fs.cpSync(path.join(STANDALONE, folder), path.join(OUT, folder), {
    recursive: true,
    filter: (file) => !LEFT_OUT.test(file),
  });
}
fs.cpSync(path.join(".next", "static"), path.join(OUT, ".next", "static"), { recursive: true });
fs.cpSync("public", path.join(OUT, "public"), { recursive: true });

const serverFiles = path.join(OUT, ".next", "required-server-files.json");
const buildPath = JSON.stringify(process.cwd()).slice(1, -1);
fs.writeFileSync(serverFiles, fs.readFileSync(serverFiles, "utf8").replaceAll(buildPath, "."));

const shipped = fs.readdirSync(OUT, { recursive: true, encoding: "utf8" });
// `npm pack` drops links without a word, and a binary would tie the package to this platform.
for (const file of shipped) {
  if (file.endsWith(".node") || fs.lstatSync(path.join(OUT, file)).isSymbolicLink()) {
    throw new Error(`${path.join(OUT, file)} would not survive packing. Keep it out of the web app's imports.`);
  }
}

// Next does not say what it bundled, so esbuild follows the same imports, the style sheet's among them.
const { metafile } = await build({
  entryPoints: ["app/**/*.tsx"],
  outdir: OUT,
  write: false,
  bundle: true,
  metafile: true,
  platform: "node",
  mainFields: ["module", "main"],
  conditions: ["style"],
  external: ["next", "*.woff2"],
  logLevel: "error",
});
writeLicences(OUT, [...Object.keys(metafile.inputs), ...shipped.filter((file) => file.startsWith("node_modules"))]);
