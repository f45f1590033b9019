import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { z } from "zod";
import { messageOf, systemCodeOf } from "@/lib/model/base/errors";
import { modelDraftSchema } from "@/lib/model/reviews/model-draft";
import type { Environment } from "@/lib/model/scanning/disk";
import { methodText } from "./method";

const DEFAULT_TIME_LIMIT_MS = 5 * 60_000;
const GRACE_MS = 2_000;
const MOST_OUTPUT = 8 * 1024 * 1024;

export type Ending =
  | { kind: "exited"; status: number | null; stdout: string; stderr: string }
  | { kind: "not-started"; cause: string }
  | { kind: "timed-out"; seconds: number }
  | { kind: "flooded" }
  | { kind: "cancelled" };

export interface Call {
  program: string;
  environment: Environment;
  prompt: string;
  signal: AbortSignal;
}

/** Empty `--tools` alone would still load the user's MCP servers, hooks and CLAUDE.md. */
function argumentsOf(): string[] {
  const { $schema: _, ...schema } = z.toJSONSchema(modelDraftSchema, { target: "draft-7", io: "input" });
  return [
    ...["-p", "--output-format", "json", "--json-schema", JSON.stringify(schema)],
    ...["--tools", "", "--safe-mode", "--strict-mcp-config", "--disable-slash-commands"],
    ...["--no-session-persistence", "--system-prompt", methodText()],
  ];
}

/** One call without tools, in an empty folder. It never rejects: every way of ending is an `Ending`. */
export async function runClaude(call: Call): Promise<Ending> {
  try {
    const cwd = fs.mkdtempSync(path.join(/*turbopackIgnore: true*/ os.tmpdir(), "agent-stocktake-draft-"));
    return await runIn(cwd, call);
  } catch (error) {
    return { kind: "not-started", cause: systemCodeOf(error) ?? messageOf(error) };
  }
}

async function runIn(cwd: string, call: Call): Promise<Ending> {
  // With attachments on, an `@path` in the audited text would send that file too.
  const env = { ...(call.environment.variables as NodeJS.ProcessEnv), CLAUDE_CODE_DISABLE_ATTACHMENTS: "1" };
  let child: ChildProcessWithoutNullStreams | undefined;
  function cleanUp(): void {
    process.off("exit", cleanUp);
    if (child) stop(child);
    try {
      fs.rmSync(cwd, { recursive: true, force: true });
    } catch {
      // Windows holds on to a folder until its process has gone. It is empty, and temporary.
    }
  }
  process.on("exit", cleanUp);
  try {
    child = spawn(call.program, argumentsOf(), { cwd, env, windowsHide: true });
    return await endingOf(child, call);
  } finally {
    cleanUp();
  }
}

function endingOf(child: ChildProcessWithoutNullStreams, { environment, prompt, signal }: Call): Promise<Ending> {
  const timeLimit = z.coerce
    .number()
    .int()
    .min(1)
    .max(2 ** 31 - 1)
    .catch(DEFAULT_TIME_LIMIT_MS)
    .parse(environment.variables.AGENT_STOCKTAKE_CLAUDE_TIMEOUT_MS);

  return new Promise((resolve) => {
    const cancel = (): void => end({ kind: "cancelled" });
    const timer = setTimeout(() => end({ kind: "timed-out", seconds: timeLimit / 1000 }), timeLimit);
    function end(ending: Ending): void {
      clearTimeout(timer);
      signal.removeEventListener("abort", cancel);
      resolve(ending);
    }
    signal.addEventListener("abort", cancel);
    child.on("error", (error) => end({ kind: "not-started", cause: systemCodeOf(error) ?? error.message }));

    const output = { stdout: "", stderr: "" };
    for (const stream of ["stdout", "stderr"] as const) {
      child[stream].setEncoding("utf8").on("data", (chunk: string) => {
        if (output[stream].length > MOST_OUTPUT) end({ kind: "flooded" });
        else output[stream] += chunk;
      });
    }
    child.on("close", (status) => end({ kind: "exited", status, ...output }));
    // A program that leaves without reading breaks the pipe. Its own output says why.
    child.stdin.on("error", () => {}).end(prompt);
  });
}

/** Asks first, so that `claude` is not cut off while it saves a refreshed login. */
function stop(child: ChildProcessWithoutNullStreams): void {
  if (child.pid !== undefined && child.kill("SIGTERM")) setTimeout(() => child.kill("SIGKILL"), GRACE_MS).unref();
}
