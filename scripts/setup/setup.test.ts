import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import path from "node:path";
import { describe, expect, test } from "vitest";
import { sandbox } from "@/lib/testing/sandbox";
import playwrightConfig from "@/playwright.config";
import vitestConfig from "@/vitest.config";
import { ensureChromium, fromPath, fromSetting, fromSystemPackage } from "./chromium.mjs";
import { reasonToInstall, requireSupportedNode } from "./install.mjs";
import { withThrowawayHome } from "./scratch.mjs";
import { ROOT } from "./shell.mjs";
import { readTally } from "./tally.mjs";

const lockfile = (packages) => JSON.stringify({ packages });
const LOCKED = { "node_modules/a": { version: "1.0.0", integrity: "x" } };
const DRIVERS = ["better-sqlite3", "better-sqlite3-13"].map((name) => `app/node_modules/${name}/index.js`);
const BUILD_CLI = `const fs = require("node:fs");
fs.appendFileSync("builds.log", "+");
console.log("build output");
fs.mkdirSync("dist", { recursive: true });
fs.copyFileSync("cli/main.ts", "dist/cli.js");`;

/** An installed checkout with the real set-up scripts, and stand-ins for npm, the build and the command. */
function checkout(command = "console.log(JSON.stringify([process.cwd(), ...process.argv.slice(2)]));") {
  const box = sandbox({
    "app/package-lock.json": lockfile({ "": {}, ...LOCKED, "node_modules/mac": { version: "1", optional: true } }),
    "app/node_modules/.package-lock.json": lockfile(LOCKED),
    ...Object.fromEntries(DRIVERS.map((file) => [file, "module.exports = class { close() {} };"])),
    "app/scripts/build-web.ts": "",
    "app/scripts/build-cli.ts": BUILD_CLI,
    "app/cli/main.ts": command,
  });
  for (const entry of ["setup", "start.mjs", "build.mjs", "test.mjs"])
    fs.cpSync(path.join(ROOT, "scripts", entry), box.at("app/scripts", entry), { recursive: true });
  fs.symlinkSync(path.join(ROOT, "node_modules", "tsx"), box.at("app/node_modules/tsx"));
  box.standIn("npm", `require("node:fs").appendFileSync("npm.log", process.argv[2]);`);
  const options = { cwd: box.at("app"), env: { ...box.environment.variables, INIT_CWD: box.at("project") } };
  const node = (script, ...args) =>
    spawnSync(process.execPath, [`scripts/${script}`, ...args], { ...options, encoding: "utf8" });
  return { box, node, options, builds: () => box.read("app/builds.log").length };
}

describe("installing", () => {
  test.each(["18.20.4", "20.18.3", "20.9.0"])("Node %s is refused", (version) => {
    expect(() => requireSupportedNode(version)).toThrow(`needs Node 20.19 or later, and this is ${version}`);
  });

  test.each(["20.19.0", "22.0.0", "24.1.0"])("Node %s will do", (version) => {
    expect(() => requireSupportedNode(version)).not.toThrow();
  });

  test("is skipped when all is there but another platform's optional packages", () => {
    expect(reasonToInstall(checkout().box.at("app"))).toBeNull();
  });

  test.each([
    ["a package is added", "package-lock.json", lockfile({ ...LOCKED, "node_modules/b": {} }), /has changed/],
    ["a version moves", "package-lock.json", lockfile({ "node_modules/a": { version: "2.0.0" } }), /has changed/],
    ["an install was cut short", "node_modules/.package-lock.json", "", /none are installed/],
  ])("is due when %s", (_, file, text, reason) => {
    const { box } = checkout();
    box.write(`app/${file}`, text);
    expect(reasonToInstall(box.at("app"))).toMatch(reason);
  });

  test("is tried when SQLite does not load, and a failure of that is said aloud", () => {
    const { box, node } = checkout();
    for (const file of DRIVERS) box.write(file, "throw new Error('NODE_MODULE_VERSION');");
    expect(node("start.mjs")).toMatchObject({ status: 0, stderr: expect.stringContaining("a C++ compiler") });
    expect(box.read("app/npm.log")).toBe("cirebuild");
    expect(node("test.mjs")).toMatchObject({ status: 1, stdout: "0 passed, 1 failed\n" });
  });
});

describe("npm start", () => {
  test("runs the command where the user stood, with stdout its own", () => {
    const { box, node } = checkout();
    const result = node("start.mjs", "lint", "my agents");
    expect(JSON.parse(result.stdout)).toEqual([box.at("project"), "lint", "my agents"]);
    expect(result.stderr).toContain("Building the command");
    expect(box.exists("app/npm.log")).toBe(false);
  });

  test("builds once, and again only when a source or the built command changes", () => {
    const { box, node, builds } = checkout();
    node("build.mjs", "--if-stale");
    box.write("app/cli/main.test.ts", "");
    fs.utimesSync(box.at("app/cli/main.ts"), 1, 1);
    expect(node("start.mjs").stderr).toBe("");
    expect(builds()).toBe(1);

    box.write("app/public/new.svg", "");
    node("start.mjs");
    box.write("app/dist/cli.js", "");
    node("start.mjs");
    expect(builds()).toBe(3);
  });

  test("does not run a stale command after a failed build", () => {
    const { box, node } = checkout();
    node("start.mjs");
    box.write("app/scripts/build-web.ts", "process.exit(1);");
    expect(node("start.mjs")).toMatchObject({ status: 2, stdout: "" });
  });

  const AWAITS_SIGNAL = `process.on("SIGTERM", () => { require("node:fs").writeFileSync(process.env.HOME + "/got", ""); process.exit(7); });
    setTimeout(() => {}, 100_000); console.error("ready");`;

  test.each([
    ["the command", "app/cli/main.ts", 7],
    ["a build", "app/scripts/build-web.ts", 143],
  ])("passes a signal on to %s", async (_, file, exitCode) => {
    const { box, options } = checkout();
    box.write(file, AWAITS_SIGNAL);
    const child = spawn(process.execPath, ["scripts/start.mjs"], options);
    child.stderr.on("data", (text) => String(text).includes("ready") && child.kill("SIGTERM"));
    expect((await once(child, "exit"))[0]).toBe(exitCode);
    expect(box.exists("home/got")).toBe(true);
  });
});

describe("npm test", () => {
  test("runs every step in a throwaway home, goes on after a failure and ends with the count", () => {
    const { box, node } = checkout();
    box.standIn("chromium", "");
    box.standIn("npm", `process.exit(process.argv.includes("lint") ? 1 : 0);`);
    box.write(
      "app/node_modules/vitest/vitest.mjs",
      `import fs from "node:fs";
       fs.writeFileSync(process.argv.at(-1).split("=")[1], '{"numPassedTests": 5, "numFailedTests": 0}');`,
    );
    box.write(
      "app/node_modules/@playwright/test/cli.js",
      `console.log(process.env.AGENT_STOCKTAKE_CHROMIUM, process.env.HOME);
       require("node:fs").writeFileSync(process.env.PLAYWRIGHT_JSON_OUTPUT_FILE, '{"stats": {"expected": 2}}');`,
    );
    const result = node("test.mjs");
    expect(result.status).toBe(1);
    expect(result.stdout).toMatch(/\n7 passed, 1 failed\n$/);
    expect(result.stdout).toContain(box.at("bin/chromium"));
    expect(result.stdout).not.toContain(box.at("home"));
  });

  test("and its slow half take each test once between them", () => {
    const { box, node } = checkout();
    box.standIn("chromium", "");
    box.standIn("npm", "");
    for (const program of ["vitest/vitest.mjs", "@playwright/test/cli.js"])
      box.write(`app/node_modules/${program}`, "console.log(process.argv.join(' '));");
    const listProjects = (...args) => node("test.mjs", ...args).stdout.match(/(?<=--project=)\w+/g);
    const all = [...vitestConfig.test.projects.map(({ test }) => test), ...playwrightConfig.projects];
    expect([...listProjects(), ...listProjects("--slow")].sort()).toEqual(all.map(({ name }) => name).sort());
  });

  test("counts a run that crashed before its report as a failure", () => {
    expect(readTally(sandbox().at("none.json"), false)).toEqual({ passed: 0, failed: 1 });
  });

  test("drops the variables that lead out of the throwaway home", () => {
    const box = sandbox();
    const env = withThrowawayHome({ CLAUDE_CONFIG_DIR: "/x", XDG_CONFIG_HOME: "/x", LANG: "C" }, box.root);
    expect(env).toMatchObject({ HOME: box.at("home"), LANG: "C" });
    expect(Object.values(env)).not.toContain("/x");
  });
});

describe("Chromium", () => {
  test("the setting comes first, and a wrong one is an error and not a fallback", async () => {
    const box = sandbox();
    for (const name of ["chromium", "mine"]) box.standIn(name, "");
    const find = (setting) =>
      ensureChromium({ PATH: box.at("bin"), AGENT_STOCKTAKE_CHROMIUM: setting }, [fromSetting, fromPath]);
    expect(await find("mine")).toBe(box.at("bin/mine"));
    expect(await find("")).toBe(box.at("bin/chromium"));
    await expect(find("gone")).rejects.toThrow("names gone, which does not start");
  });

  test("the headless shell is taken before a whole browser", () => {
    const box = sandbox();
    for (const name of ["chromium", "chromium-headless-shell"]) box.standIn(name, "");
    expect(fromPath({ PATH: box.at("bin") })).toBe(box.at("bin/chromium-headless-shell"));
  });

  test("one that does not start is passed over", () => {
    const box = sandbox();
    box.standIn("chromium", "process.exit(1);");
    box.standIn("google-chrome", "");
    expect(fromPath({ PATH: box.at("bin") })).toBe(box.at("bin/google-chrome"));
  });

  test("the system's package manager installs one", async () => {
    const box = sandbox();
    box.standIn("later", "");
    const install = `if (process.argv.includes("chromium")) require("node:fs").renameSync(process.env.PATH + "/later", process.env.PATH + "/chromium");`;
    for (const name of ["apt-get", "sudo"]) box.standIn(name, install);
    expect(await fromSystemPackage({ PATH: box.at("bin") })).toBe(box.at("bin/chromium"));
  });

  test("with none to be had, the error names the setting", async () => {
    await expect(ensureChromium({ PATH: "" }, [fromSetting, fromSystemPackage])).rejects.toThrow(
      "set AGENT_STOCKTAKE_CHROMIUM",
    );
  });
});
