// All of this folder runs before anything is installed, so it is plain JavaScript on Node's own modules.
import { spawn } from "node:child_process";
import { constants } from "node:os";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));

/** @type {NodeJS.Signals[]} */
const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"];

/** @typedef {{ cwd?: string, env?: NodeJS.ProcessEnv, timeout?: number, showAs?: "progress" | "result" }} RunOptions */

/**
 * Progress goes to stderr, which keeps stdout for the command's own results.
 * @param {string} message
 */
export function say(message) {
  process.stderr.write(`==> ${message}\n`);
}

/**
 * Runs a program to its end. A signal that we get is passed on, and ends us too once the program has stopped.
 * @param {string} program
 * @param {string[]} args
 * @param {RunOptions} [options]
 * @returns {Promise<boolean>} whether it succeeded
 */
export async function run(program, args, { cwd = ROOT, env = process.env, timeout, showAs = "progress" } = {}) {
  const child = spawn(program, args, {
    cwd,
    timeout,
    env: { ...env, NEXT_TELEMETRY_DISABLED: "1" },
    stdio: ["ignore", showAs === "result" ? 1 : 2, 2],
  });
  /** @type {NodeJS.Signals | undefined} */
  let received;
  /** @param {NodeJS.Signals} signal */
  const passOn = (signal) => {
    received = signal;
    child.kill(signal);
  };
  for (const signal of SIGNALS) process.on(signal, passOn);
  const succeeded = await new Promise((resolve) => {
    child.on("error", () => resolve(false));
    child.on("exit", (code) => resolve(code === 0));
  });
  for (const signal of SIGNALS) process.off(signal, passOn);
  if (received) process.exit(128 + constants.signals[received]);
  return succeeded;
}

/**
 * Through the script of the npm that started us, since `npm` on Windows is a batch file that needs a shell.
 * @param {string[]} args
 * @param {RunOptions} [options]
 * @returns {Promise<boolean>}
 */
export function npm(args, options) {
  const script = process.env.npm_execpath;
  return script?.endsWith("npm-cli.js") ? run(process.execPath, [script, ...args], options) : run("npm", args, options);
}

/**
 * Ends with the message of a failure in `work`, without a stack trace.
 * @param {() => Promise<void>} work
 * @returns {Promise<void>}
 */
export async function orExit(work) {
  try {
    await work();
  } catch (error) {
    process.stderr.write(`${error instanceof Error ? error.message : error}\n`);
    process.exit(2);
  }
}
