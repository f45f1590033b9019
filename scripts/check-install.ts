// `npm run test:install [-- tarball|git]`: installs the package as a user would, outside the checkout, and uses it.
// The install from git takes the last commit, not the working tree.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { execaSync, type SyncResult } from "execa";
import { name, version } from "@/package.json";
import { serveDashboard } from "./dashboard";
import { ensureChromium, PLAYWRIGHT } from "./setup/chromium.mjs";
import { scratchFolder, withThrowawayHome } from "./setup/scratch.mjs";
import { npm, orExit, ROOT, run, say } from "./setup/shell.mjs";

const AGENT = "---\nname: scout\ndescription: Finds where a symbol is used.\n---\n\nSearch, and list each place.\n";

const scratch = scratchFolder();
const env = withThrowawayHome(process.env, scratch);

const SOURCES = new Map<string, () => Promise<string>>([
  ["tarball", pack],
  ["git", async () => `git+${pathToFileURL(path.resolve(ROOT)).href}`],
]);

async function pack(): Promise<string> {
  assert(await npm(["pack", "--loglevel=warn", "--pack-destination", scratch]), "`npm pack` failed.");
  return path.join(scratch, `${name}-${version}.tgz`);
}

async function install(source: string, spec: string): Promise<string> {
  const folder = path.join(scratch, source);
  fs.mkdirSync(folder);
  const manifest = { private: true, allowScripts: { "better-sqlite3": true, [name]: true } };
  fs.writeFileSync(path.join(folder, "package.json"), JSON.stringify(manifest));
  assert(await npm(["install", "--no-audit", "--no-fund", spec], { cwd: folder }), `Installing ${spec} failed.`);
  // Only afterwards, since node-gyp cannot compile in every path.
  const moved = `${folder} déplacé`;
  fs.renameSync(folder, moved);
  return moved;
}

function scriptIn(folder: string): string {
  return path.join(folder, "node_modules", name, "dist", "cli.js");
}

function command(cwd: string, ...args: string[]): SyncResult<{ reject: false }> {
  return execaSync(process.execPath, [scriptIn(cwd), ...args], { cwd, env, extendEnv: false, reject: false });
}

function checkLink(folder: string): void {
  const link = path.join(folder, "node_modules", ".bin", name);
  const { stdout } = execaSync(link, ["--version"], { env, extendEnv: false });
  assert.equal(stdout, version, `${link} --version did not print ${version}.`);
}

async function checkDemo(cwd: string): Promise<void> {
  const { link, origin, stop } = await serveDashboard({ path: cwd, variables: env }, ["--demo"], scriptIn(cwd));
  const cookie = (await fetch(link, { redirect: "manual" })).headers.get("set-cookie")?.split(";")[0] ?? "";
  const page = await fetch(origin, { headers: { cookie } });
  assert.equal(page.status, 200, `The demo answered ${page.status}.`);
  await page.text();
  await stop();
}

async function checkAudit(folder: string, chromium: string): Promise<void> {
  const settings = { AGENT_STOCKTAKE_CHROMIUM: chromium, AGENT_STOCKTAKE_E2E_BIN: scriptIn(folder) };
  const args = [PLAYWRIGHT, "test", "e2e/journey.spec.ts", "e2e/package.spec.ts"];
  assert(await run(process.execPath, args, { env: { ...env, ...settings } }), "The audit failed.");
}

function checkWithoutSqlite(folder: string): void {
  for (const holder of [folder, path.join(folder, "node_modules", name)]) {
    for (const driver of ["better-sqlite3", "better-sqlite3-13"])
      fs.rmSync(path.join(holder, "node_modules", driver), { recursive: true, force: true });
  }
  fs.mkdirSync(path.join(folder, "agents"));
  fs.writeFileSync(path.join(folder, "agents", "scout.md"), AGENT);

  const evidence = command(folder, "evidence", "agents");
  assert.match(evidence.stdout, /"agents_total": 1,/, `evidence needs SQLite: ${evidence.stderr}`);
  const lint = command(folder, "lint", "agents");
  assert.equal(lint.exitCode, 0, `lint needs SQLite: ${lint.stderr}`);
  const usage = command(folder, "usage", "agents");
  const givesCure = usage.exitCode === 2 && /^SQLite.*(install|rebuild)/is.test(usage.stderr);
  assert(givesCure && !usage.stderr.includes("    at "), `usage gave no cure for a missing SQLite: ${usage.stderr}`);
}

await orExit(async () => {
  const chosen = process.argv.length > 2 ? process.argv.slice(2) : [...SOURCES.keys()];
  const chromium = await ensureChromium(process.env);
  for (const source of chosen) {
    const makeSpec = SOURCES.get(source);
    assert(makeSpec, `There is no source called ${source}. Name tarball or git.`);
    say(`Installing from ${source}. This takes a few minutes if SQLite has to be compiled.`);
    const folder = await install(source, await makeSpec());
    checkLink(folder);
    say("Serving the demo, and auditing it.");
    await checkDemo(folder);
    await checkAudit(folder, chromium);
    say("Running without SQLite.");
    checkWithoutSqlite(folder);
  }
  process.stdout.write(`The package installs and works from: ${chosen.join(", ")}.\n`);
});
