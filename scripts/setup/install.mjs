import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { ensureBuilt } from "./build.mjs";
import { npm, say } from "./shell.mjs";

/** @typedef {{ version?: string, integrity?: string, optional?: boolean }} LockedPackage */

export const SQLITE_ADVICE = `SQLite could not be installed for Node ${process.version}. \`evidence\` and \`lint\` work without it.
Install python3, make and a C++ compiler, or use Node 22 or later, and try again.`;

/**
 * @param {string} version such as "20.19.0"
 * @returns {void}
 */
export function requireSupportedNode(version) {
  const [major = 0, minor = 0] = version.split(".").map(Number);
  if (major > 20 || (major === 20 && minor >= 19)) return;
  throw new Error(`Agent Stocktake needs Node 20.19 or later, and this is ${version}. Get one at https://nodejs.org.`);
}

/**
 * Judges by what is there and keeps no record of its own, so that an install made by hand counts too.
 * @param {string} root
 * @returns {string | null} null if nothing needs installing
 */
export function reasonToInstall(root) {
  // npm writes this copy of the lockfile last, so an interrupted install has none.
  const installed = packagesIn(path.join(root, "node_modules", ".package-lock.json"));
  if (!installed) return "none are installed";
  const wanted = packagesIn(path.join(root, "package-lock.json"));
  if (!wanted) throw new Error("package-lock.json is missing or damaged. Restore it: git checkout package-lock.json");

  const differs = [...wanted].some(([folder, { version, integrity, optional }]) => {
    const found = installed.get(folder);
    if (!found) return folder !== "" && !optional;
    return found.version !== version || found.integrity !== integrity;
  });
  if (differs) return "package-lock.json has changed";
  return sqliteLoads(root) ? null : `SQLite has no binary for Node ${process.version}`;
}

/**
 * @param {string} root
 * @returns {Promise<{ hasSqlite: boolean }>} without SQLite, some commands still work
 */
export async function ensureInstalled(root) {
  requireSupportedNode(process.versions.node);
  const reason = reasonToInstall(root);
  if (reason === null) return { hasSqlite: true };
  say(`Installing dependencies, since ${reason}. This takes a few minutes if SQLite has to be compiled.`);
  const flags = ["--include=dev", "--include=optional", "--ignore-scripts", "--no-audit", "--no-fund"];
  if (!(await npm(["ci", ...flags], { cwd: root })))
    throw new Error("`npm ci` failed. Mend the cause shown above, and try again.");
  // Side by side, since the compiler uses one core and the build needs no SQLite.
  const [, built] = await Promise.allSettled([compileSqlite(root), ensureBuilt(root)]);
  if (built.status === "rejected") throw built.reason;
  return { hasSqlite: sqliteLoads(root) };
}

/**
 * @param {string} root
 * @returns {Promise<void>}
 */
async function compileSqlite(root) {
  // This halves the wait, and its queries run nearly as fast.
  const env = { CFLAGS: "-O1", ...process.env };
  if (!sqliteLoads(root)) await npm(["rebuild", "better-sqlite3"], { cwd: root, env });
}

/**
 * @param {string} lockfile
 * @returns {Map<string, LockedPackage> | null}
 */
function packagesIn(lockfile) {
  try {
    return new Map(Object.entries(JSON.parse(fs.readFileSync(lockfile, "utf8")).packages));
  } catch {
    return null;
  }
}

/**
 * In a process of its own, since a binary for another Node can crash the one that loads it.
 * @param {string} root
 * @returns {boolean}
 */
function sqliteLoads(root) {
  // The same choice as in db/load-driver.ts.
  const driver = Number.parseInt(process.versions.node, 10) >= 22 ? "better-sqlite3-13" : "better-sqlite3";
  const probe = `new (require("./node_modules/${driver}"))(":memory:").close()`;
  return spawnSync(process.execPath, ["--eval", probe], { cwd: root, stdio: "ignore" }).status === 0;
}
