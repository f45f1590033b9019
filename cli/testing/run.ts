import { spawnSync } from "node:child_process";
import path from "node:path";

export const BIN = path.join(import.meta.dirname, "..", "..", "dist", "cli.js");

/** Runs the built command in a sandbox, and in nothing of this process's environment. */
export function cli(box, args, { cwd = "project", input, variables = {} } = {}) {
  const { status, stdout, stderr } = spawnSync(process.execPath, [BIN, ...args], {
    cwd: box.at(cwd),
    env: { ...box.environment.variables, ...variables },
    input,
    encoding: "utf8",
    maxBuffer: 2 ** 28,
  });
  return { status, stdout, stderr };
}
