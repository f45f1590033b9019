import { spawnSync } from "node:child_process";
import fs from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";

const OUT = path.join("dist", "web");
const STANDALONE = path.join(".next", "standalone");
/** Native code, built for this machine alone. Images are not optimised, and the command brings SQLite. */
const LEFT_OUT = /[\\/]node_modules[\\/](sharp|@img|better-sqlite3)([\\/]|$)/;

const build = spawnSync(process.execPath, [createRequire(import.meta.url).resolve("next/dist/bin/next"), "build"], {
  encoding: "utf8",
  env: { ...process.env, NEXT_TELEMETRY_DISABLED: "1" },
});

// Shown on failure only. Its warnings are that computed paths widen the trace, and only two folders of that are kept.
if (build.status !== 0) throw new Error(`next build failed.\n${build.stdout}${build.stderr}`);

fs.rmSync(OUT, { recursive: true, force: true });
for (const folder of [".next", "node_modules"]) {
  fs.cpSync(path.join(STANDALONE, folder), path.join(OUT, folder), {
    recursive: true,
    filter: (file) => !LEFT_OUT.test(file),
  });
}
fs.cpSync(path.join(".next", "static"), path.join(OUT, ".next", "static"), { recursive: true });

const serverFiles = path.join(OUT, ".next", "required-server-files.json");
const buildPath = JSON.stringify(process.cwd()).slice(1, -1);
fs.writeFileSync(serverFiles, fs.readFileSync(serverFiles, "utf8").replaceAll(buildPath, "."));

// `npm pack` drops links without a word, and a binary would tie the package to this platform.
for (const file of fs.readdirSync(OUT, { recursive: true, encoding: "utf8" })) {
  if (file.endsWith(".node") || fs.lstatSync(path.join(OUT, file)).isSymbolicLink()) {
    throw new Error(`${path.join(OUT, file)} would not survive packing. Keep it out of the web app's imports.`);
  }
}
