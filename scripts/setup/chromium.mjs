import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { ROOT, run, say } from "./shell.mjs";

/** The shell comes first: a whole browser builds a window for each test, which takes a third of their time. */
const NAMES = [
  "chromium-headless-shell",
  "chromium",
  "chromium-browser",
  "google-chrome-stable",
  "google-chrome",
  "chrome.exe",
];
const MAC_APPS = ["Chromium", "Google Chrome"].map((app) => `/Applications/${app}.app/Contents/MacOS/${app}`);
const DOWNLOAD_LIMIT_MS = 5 * 60_000;
const APT_INSTALL = "install --yes --no-install-recommends";
/** The commands run in turn until there is a browser. */
const PACKAGE_MANAGERS = [
  { program: "apt-get", commands: ["update", `${APT_INSTALL} chromium-headless-shell`, `${APT_INSTALL} chromium`] },
  { program: "dnf", commands: ["install --assumeyes chromium"] },
  { program: "apk", commands: ["add chromium"] },
];

export const PLAYWRIGHT = path.join(ROOT, "node_modules", "@playwright", "test", "cli.js");

/** @typedef {(env: NodeJS.ProcessEnv) => string | undefined | Promise<string | undefined>} Source */

/**
 * Call it under the user's own home, where Playwright keeps its download. The path then works under any home.
 * @param {NodeJS.ProcessEnv} env
 * @param {Source[]} [sources] tried in turn, the least intrusive first
 * @returns {Promise<string>}
 */
export async function ensureChromium(env, sources = [fromSetting, fromPath, fromPlaywright, fromSystemPackage]) {
  for (const source of sources) {
    const found = await source(env);
    if (found) return found;
  }
  throw new Error(
    "No Chromium was found, and none could be installed.\nInstall Chromium or Chrome, or set AGENT_STOCKTAKE_CHROMIUM to the path of one.",
  );
}

/** @type {Source} */
export function fromSetting(env) {
  const setting = env.AGENT_STOCKTAKE_CHROMIUM;
  if (!setting) return undefined;
  const found = [path.resolve(env.INIT_CWD ?? "", setting), ...onPath(setting, env)].find(starts);
  if (found) return found;
  throw new Error(`AGENT_STOCKTAKE_CHROMIUM names ${setting}, which does not start. Correct it or unset it.`);
}

/** @type {Source} */
export function fromPath(env) {
  return [...NAMES.flatMap((name) => onPath(name, env)), ...MAC_APPS].find(starts);
}

/** @type {Source} */
async function fromPlaywright(env) {
  const { chromium } = await import("@playwright/test");
  const browser = chromium.executablePath();
  if (!fs.existsSync(browser)) {
    say("Downloading Playwright's Chromium.");
    await run(process.execPath, [PLAYWRIGHT, "install", "chromium", "--no-shell"], { env, timeout: DOWNLOAD_LIMIT_MS });
  }
  return [browser].find(starts);
}

/** @type {Source} */
export async function fromSystemPackage(env) {
  const manager = PACKAGE_MANAGERS.find(({ program }) => onPath(program, env).length > 0);
  const isRoot = process.getuid?.() === 0;
  // Never asks for a password.
  if (!manager || !(isRoot || spawnSync("sudo", ["-n", "true"], { env }).status === 0)) return undefined;
  say(`Installing Chromium with ${manager.program}.`);
  const options = { env: { ...env, DEBIAN_FRONTEND: "noninteractive" } };
  for (const args of manager.commands.map((command) => command.split(" "))) {
    await (isRoot ? run(manager.program, args, options) : run("sudo", ["-n", manager.program, ...args], options));
    const found = fromPath(env);
    if (found) return found;
  }
  return undefined;
}

/**
 * @param {string} name
 * @param {NodeJS.ProcessEnv} env
 * @returns {string[]}
 */
function onPath(name, env) {
  const folders = (env.PATH ?? "").split(path.delimiter).filter(Boolean);
  return folders.map((folder) => path.resolve(folder, name)).filter((file) => fs.existsSync(file));
}

/**
 * Being there is not enough: Ubuntu's is a stub for a snap, and a download may lack its libraries.
 * @param {string} browser
 * @returns {boolean}
 */
function starts(browser) {
  // On Windows, --version opens a window.
  if (process.platform === "win32") return fs.existsSync(browser);
  return spawnSync(browser, ["--version"], { stdio: "ignore", timeout: 60_000 }).status === 0;
}
