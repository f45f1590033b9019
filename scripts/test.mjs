// `npm test`: sets up what is missing, runs every check even after one fails, and ends with the count.
// With --slow it runs the tests that `npm test` leaves out.
import path from "node:path";
import { ensureBuilt } from "./setup/build.mjs";
import { ensureChromium, PLAYWRIGHT } from "./setup/chromium.mjs";
import { ensureInstalled, SQLITE_ADVICE } from "./setup/install.mjs";
import { scratchFolder, withThrowawayHome } from "./setup/scratch.mjs";
import { npm, ROOT, run, say } from "./setup/shell.mjs";
import { readTally } from "./setup/tally.mjs";

/** @typedef {import("./setup/tally.mjs").Tally} Tally */

const VITEST = path.join(ROOT, "node_modules", "vitest", "vitest.mjs");
const isSlow = process.argv.includes("--slow");
const scratch = scratchFolder();
const env = withThrowawayHome(process.env, scratch);
const total = { passed: 0, failed: 0 };
/** @type {string[]} */
const failedSteps = [];

/**
 * @param {string} name
 * @param {() => Promise<Tally | void>} work throws, or returns its tests' counts if it has tests
 * @returns {Promise<boolean>} whether it passed
 */
async function step(name, work) {
  say(name);
  const tally = await work().catch((error) => {
    process.stderr.write(`${error.message}\n`);
    return { passed: 0, failed: 1 };
  });
  total.passed += tally?.passed ?? 0;
  total.failed += tally?.failed ?? 0;
  if (tally?.failed) failedSteps.push(name);
  return !tally?.failed;
}

/** @returns {Promise<void>} */
async function install() {
  if (!(await ensureInstalled(ROOT)).hasSqlite) throw new Error(SQLITE_ADVICE);
}

/**
 * @param {string} name
 * @returns {Promise<void>}
 */
async function script(name) {
  if (!(await npm(["run", "--silent", name], { showAs: "result" }))) throw new Error(`\`npm run ${name}\` failed.`);
}

/** @returns {Promise<Tally>} */
async function unitTests() {
  const report = path.join(scratch, "unit.json");
  const projects = isSlow ? ["--project=exhaustive"] : ["--project=unit", "--project=cli"];
  const args = [VITEST, "run", ...projects, "--reporter=default", "--reporter=json", `--outputFile.json=${report}`];
  return readTally(report, await run(process.execPath, args, { env, showAs: "result" }));
}

/** @returns {Promise<Tally>} */
async function browserTests() {
  const report = path.join(scratch, "browser.json");
  const settings = { AGENT_STOCKTAKE_CHROMIUM: await ensureChromium(process.env), PLAYWRIGHT_JSON_OUTPUT_FILE: report };
  const args = [PLAYWRIGHT, "test", `--project=${isSlow ? "rest" : "core"}`, "--reporter=list,json"];
  return readTally(report, await run(process.execPath, args, { env: { ...env, ...settings }, showAs: "result" }));
}

if (await step("Dependencies", install)) {
  // Before the type check, which reads the route types that the build generates.
  const isBuilt = await step("Build", () => ensureBuilt(ROOT));
  if (!isSlow) {
    await step("Format and lint", () => script("lint"));
    await step("Type check", () => script("typecheck"));
  }
  await step("Unit tests", unitTests);
  if (isBuilt) await step("Browser tests", browserTests);
}

if (failedSteps.length > 0) say(`Failed: ${failedSteps.join(", ")}`);
process.stdout.write(`${total.passed} passed, ${total.failed} failed\n`);
process.exitCode = total.failed === 0 ? 0 : 1;
