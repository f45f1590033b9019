import { spawnSync } from "node:child_process";
import path from "node:path";
import type { Home } from "./home";

export const BIN = path.join(import.meta.dirname, "..", "..", "dist", "cli.js");

const PEAK_REPORTER =
  'data:text/javascript,process.on("exit",()=>process.stderr.write("\\n"+process.resourceUsage().maxRSS))';

export function median(values: readonly number[]): number {
  return [...values].sort((a, b) => a - b)[Math.floor(values.length / 2)] ?? Number.NaN;
}

export function timeMilliseconds(work: () => unknown): number {
  const start = performance.now();
  work();
  return performance.now() - start;
}

/** Runs Node to its end in `home`. A run that fails is no measurement, so it throws. */
export function runNode(home: Home, args: readonly string[]): { stdout: string; stderr: string } {
  const env = { ...home.variables, NODE_ENV: "production" } as const;
  const run = spawnSync(process.execPath, args, { cwd: home.path, env, encoding: "utf8", maxBuffer: 2 ** 30 });
  const hasFindings = run.status === 1 && args.includes("lint");
  if (run.status !== 0 && !hasFindings)
    throw new Error(`node ${args.join(" ")} failed: ${run.error?.message ?? run.stderr}`);
  return run;
}

/** The most resident memory of a run. Reporting it takes time, so timed runs go without. */
export function measurePeakMegabytes(home: Home, args: readonly string[]): number {
  const { stderr } = runNode(home, ["--import", PEAK_REPORTER, ...args]);
  return Number(stderr.split("\n").at(-1)) / 1024;
}
