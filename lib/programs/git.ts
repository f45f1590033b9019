import { spawnSync } from "node:child_process";
import { StocktakeError } from "@/lib/model/base/errors";
import type { Environment } from "@/lib/model/scanning/disk";
import { findProgram } from "./find-program";

/** A repository's config can name programs. These keep even plumbing from starting one. */
const INERT_OPTIONS = ["--no-pager", "--literal-pathspecs", "-c", "core.fsmonitor=", "-c", "core.hooksPath=/dev/null"];
/** A partial clone would fetch what it lacks. Older versions of git know only the second switch. */
const INERT_VARIABLES = { GIT_NO_LAZY_FETCH: "1", GIT_ALLOW_PROTOCOL: "", GIT_OPTIONAL_LOCKS: "0" };

export interface GitCall {
  program: string | null;
  options: string[];
  env: NodeJS.ProcessEnv;
}

/** How to call git in `folder` so that it only reads. */
export function prepareGit(folder: string, environment: Environment): GitCall {
  // Under a git hook, GIT_DIR and its like point at another repository.
  const inherited = Object.entries(environment.variables).filter(([name]) => !/^GIT_/i.test(name));
  const env = { ...Object.fromEntries(inherited), ...INERT_VARIABLES } as Partial<NodeJS.ProcessEnv>;
  return {
    program: findProgram("git", environment),
    options: [...INERT_OPTIONS, "-C", folder],
    env: env as NodeJS.ProcessEnv,
  };
}

export interface GitAnswer {
  status: number | null;
  output: Buffer;
  /** The first line of what it said on stderr. */
  complaint: string;
}

export type AskGit = (args: readonly string[], input?: string) => GitAnswer;

/** For scans, which are synchronous. Null if git is not on PATH. */
export function openGit(folder: string, environment: Environment): AskGit | null {
  const { program, options, env } = prepareGit(folder, environment);
  if (!program) return null;
  return (args, input = "") => {
    const run = spawnSync(program, [...options, ...args], { env, input, maxBuffer: Number.POSITIVE_INFINITY });
    if (run.status === null && run.error)
      throw new StocktakeError("program", `git cannot be run (${run.error.message}).`, { cause: run.error });
    return { status: run.status, output: run.stdout, complaint: String(run.stderr).split("\n")[0] ?? "" };
  };
}

/** The fields of a command that was given `-z`. */
export function splitFields(output: Buffer): string[] {
  return String(output).split("\0").slice(0, -1);
}
