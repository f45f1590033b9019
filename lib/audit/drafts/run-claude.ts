import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { z } from "zod";
import { messageOf, systemCodeOf } from "@/lib/model/base/errors";
import type { Environment } from "@/lib/model/scanning/disk";
import { loadExeca } from "@/lib/programs/execa";
import { wouldMisread } from "@/lib/programs/find-program";

const DEFAULT_TIME_LIMIT_MS = 5 * 60_000;
/** Left to itself, claude retries a refused login or a rate limit for minutes before it says so. */
const RETRIES = "2";
const GRACE_MS = 2_000;
const MOST_OUTPUT = 8 * 1024 * 1024;
const timeLimitSchema = z.coerce.number().pipe(z.int32().min(1)).catch(DEFAULT_TIME_LIMIT_MS);

export type Ending =
  | { kind: "exited"; status: number | null; stdout: string; stderr: string }
  | { kind: "not-started"; cause: string }
  | { kind: "timed-out"; seconds: number }
  | { kind: "flooded" }
  | { kind: "cancelled" };

export interface Call {
  program: string;
  environment: Environment;
  /** The system prompt. */
  instructions: string;
  /** The shape of the answer. */
  schema: z.ZodType;
  prompt: string;
  signal: AbortSignal;
}

/** Empty `--tools` alone would still load the user's MCP servers, hooks and CLAUDE.md. */
function buildArguments({ instructions, schema: shape }: Call): string[] {
  const { $schema: _, ...schema } = z.toJSONSchema(shape, { target: "draft-7", io: "input" });
  return [
    ...["-p", "--output-format", "json", "--json-schema", JSON.stringify(schema)],
    ...["--tools", "", "--safe-mode", "--strict-mcp-config", "--disable-slash-commands"],
    ...["--no-session-persistence", "--system-prompt", instructions],
  ];
}

/** One call without tools, in an empty folder. It never rejects: every way of ending is an `Ending`. */
export async function runClaude(call: Call): Promise<Ending> {
  if (wouldMisread(call.program, buildArguments(call)))
    return { kind: "not-started", cause: "it is a batch file, and drafting needs claude.exe" };
  try {
    const cwd = fs.mkdtempSync(path.join(/*turbopackIgnore: true*/ os.tmpdir(), "agent-stocktake-draft-"));
    return await runIn(cwd, call);
  } catch (error) {
    return { kind: "not-started", cause: systemCodeOf(error) ?? messageOf(error) };
  }
}

async function runIn(cwd: string, call: Call): Promise<Ending> {
  const { program, environment, prompt, signal } = call;
  const { execa } = loadExeca();
  const timeout = timeLimitSchema.parse(environment.variables.AGENT_STOCKTAKE_CLAUDE_TIMEOUT_MS);
  const child = execa(program, buildArguments(call), {
    cwd,
    // With attachments on, an `@path` in the audited text would send that file too.
    env: { ...environment.variables, CLAUDE_CODE_DISABLE_ATTACHMENTS: "1", CLAUDE_CODE_MAX_RETRIES: RETRIES },
    extendEnv: false,
    input: prompt,
    timeout,
    cancelSignal: signal,
    // It is asked first, so that it is not cut off while it saves a refreshed login.
    forceKillAfterDelay: GRACE_MS,
    maxBuffer: MOST_OUTPUT,
    reject: false,
  });
  // A wrapper script that is stopped can leave its own child holding the pipes.
  for (const pipe of [child.stdout, child.stderr]) child.once("exit", () => child.killed && pipe.destroy());
  function cleanUp(): void {
    process.off("exit", cleanUp);
    child.kill();
    try {
      fs.rmSync(cwd, { recursive: true, force: true });
    } catch {
      // Windows holds on to a folder until its process has gone. It is empty, and temporary.
    }
  }
  process.on("exit", cleanUp);

  const { timedOut, isMaxBuffer, code, exitCode, stdout, stderr } = await child.finally(cleanUp);
  if (signal.aborted) return { kind: "cancelled" };
  if (isMaxBuffer) return { kind: "flooded" };
  if (timedOut) return { kind: "timed-out", seconds: timeout / 1000 };
  if (child.pid === undefined) return { kind: "not-started", cause: code ?? "no cause given" };
  return { kind: "exited", status: exitCode ?? null, stdout, stderr };
}
