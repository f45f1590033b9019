import { stripVTControlCharacters } from "node:util";
import { z } from "zod";
import { memoize } from "@/lib/model/base/collections";
import { clip } from "@/lib/model/base/text";
import type { Environment } from "@/lib/model/scanning/disk";
import { loadExeca } from "@/lib/programs/execa";
import { findProgram, wouldMisread } from "@/lib/programs/find-program";

const DEFAULT_TIME_LIMIT_MS = 30_000;
const REPLY_BYTES = 16 * 1024 * 1024;

/** `reason` is a clause, to follow "… could not be looked up: ". */
export type Answer<Value> = { ok: true; value: Value } | { ok: false; reason: string };

interface Memory {
  replies: Map<string, Answer<unknown>>;
  /** Why `sf` is no longer asked. */
  outage: string | null;
}

/** The environment lives as long as the process, so a rescan asks nothing twice. */
const recall = memoize((_: Environment): Memory => ({ replies: new Map(), outage: null }));

/** The `result` of `sf … --json`, run in `folder`. */
export function askSf<Value>(
  environment: Environment,
  folder: string,
  words: readonly string[],
  schema: z.ZodType<Value>,
): Answer<Value> {
  const memory = recall(environment);
  // An org's rows are the same from any folder. The CLI's own settings are not.
  const key = JSON.stringify(words[0] === "config" ? [folder, words] : words);
  const reply = memory.replies.get(key) ?? run(environment, folder, words, memory);
  memory.replies.set(key, reply);
  if (!reply.ok) return reply;
  const parsed = z.object({ result: schema }).safeParse(reply.value);
  return parsed.success ? { ok: true, value: parsed.data.result } : failure("sf's reply has an unknown shape");
}

export function failure(reason: string): Answer<never> {
  return { ok: false, reason };
}

function run(environment: Environment, folder: string, words: readonly string[], memory: Memory): Answer<unknown> {
  if (memory.outage) return failure(memory.outage);
  const program = findProgram("sf", environment);
  if (!program) return failure("the Salesforce CLI (sf) is not on PATH");
  if (wouldMisread(program, words)) return failure("a name holds a double quote or a line break");
  if (words.some((word) => word.includes("\0"))) return failure("a name holds a NUL character");
  const timeout = z.coerce
    .number()
    .int()
    .positive()
    .catch(DEFAULT_TIME_LIMIT_MS)
    .parse(environment.variables.AGENT_STOCKTAKE_SF_TIMEOUT_MS);
  // Only now, since most scans run no program.
  const { execaSync } = loadExeca();
  const { timedOut, code, exitCode, stdout, stderr } = execaSync(program, [...words, "--json"], {
    cwd: folder,
    // With colour forced, sf paints its JSON too.
    env: { ...environment.variables, FORCE_COLOR: "0", NO_COLOR: "1" },
    extendEnv: false,
    stdin: "ignore",
    timeout,
    killSignal: "SIGKILL",
    maxBuffer: REPLY_BYTES,
    reject: false,
  });
  if (timedOut) memory.outage = `sf gave no answer within ${timeout / 1000} s`;
  if (code) return failure(memory.outage ?? `sf could not be run (${code})`);

  const reply = jsonIn(stdout);
  if (exitCode === 0) return reply === undefined ? failure("sf's reply is not JSON") : { ok: true, value: reply };
  const said = z.object({ message: z.string() }).safeParse(reply).data?.message ?? stderr;
  return failure(`sf failed (${clip(said, 200) || `exit status ${exitCode ?? "unknown"}`})`);
}

function jsonIn(output: string): unknown {
  try {
    return JSON.parse(stripVTControlCharacters(output));
  } catch {
    return undefined;
  }
}
