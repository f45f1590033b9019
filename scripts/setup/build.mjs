import { createHash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { run, say } from "./shell.mjs";

const SOURCES = [
  ...["app", "cli", "components", "db", "lib", "public"],
  ...["scripts/build-web.ts", "scripts/build-cli.ts", "scripts/licences.ts"],
  ...["package.json", "package-lock.json", "tsconfig.json", "next.config.ts", "postcss.config.json"],
];
const STEPS = [
  { label: "the dashboard", script: "scripts/build-web.ts" },
  { label: "the command", script: "scripts/build-cli.ts" },
];
const STAMP = path.join("dist", ".stamp");

/**
 * @param {string} root
 * @returns {Promise<void>}
 */
export async function build(root) {
  // Taken first, so that a file edited during the build counts as changed.
  const sources = hashFiles(root, SOURCES);
  fs.rmSync(path.join(root, STAMP), { force: true });
  for (const { label, script } of STEPS) {
    say(`Building ${label}.`);
    if (!(await run(process.execPath, ["--import", "tsx", script], { cwd: root })))
      throw new Error(`Building ${label} failed. Mend the cause shown above, and try again.`);
  }
  fs.writeFileSync(path.join(root, STAMP), makeStamp(root, sources));
}

/**
 * @param {string} root
 * @returns {Promise<void>}
 */
export async function ensureBuilt(root) {
  if (!isBuilt(root)) await build(root);
}

/**
 * Whether `dist` was made from the sources as they are. It goes by content, since a checkout resets mtimes.
 * @param {string} root
 * @returns {boolean}
 */
export function isBuilt(root) {
  const stamp = path.join(root, STAMP);
  return fs.existsSync(stamp) && fs.readFileSync(stamp, "utf8") === makeStamp(root, hashFiles(root, SOURCES));
}

/**
 * It covers the command too, which `npm run build:cli` may have built from other sources.
 * @param {string} root
 * @param {string} sources
 * @returns {string}
 */
function makeStamp(root, sources) {
  return `${sources} ${hashFiles(root, ["dist/cli.js"])}\n`;
}

/**
 * @param {string} root
 * @param {string[]} entries
 * @returns {string}
 */
function hashFiles(root, entries) {
  const hash = createHash("sha256");
  for (const file of entries.flatMap((entry) => filesAt(root, entry)))
    hash.update(`${file}\0`).update(fs.readFileSync(path.join(root, file)));
  return hash.digest("hex");
}

/**
 * @param {string} root
 * @param {string} entry
 * @returns {string[]} without tests, which are no part of a build
 */
function filesAt(root, entry) {
  const stats = fs.statSync(path.join(root, entry), { throwIfNoEntry: false });
  if (!stats?.isDirectory()) return stats?.isFile() ? [entry] : [];
  return fs
    .readdirSync(path.join(root, entry))
    .filter((name) => name !== "testing" && !name.endsWith(".test.ts"))
    .sort()
    .flatMap((name) => filesAt(root, `${entry}/${name}`));
}
