import type { HookName } from "@/lib/audit/hooks/hooks";
import { currentEnvironment } from "../environment";
import { readEvent } from "../hooks/event";
import { warn } from "../terminal";

/** After a tool has run, Claude Code hands stderr to the model if the hook exits with this code. */
const FEEDBACK_EXIT_CODE = 2;

export async function run(hook: HookName): Promise<void> {
  try {
    await handle(hook, await readEvent());
  } catch (error) {
    // A fault of ours must never disturb the session that called us.
    if (process.env.AGENT_STOCKTAKE_DEBUG) console.error(error);
  }
}

async function handle(hook: HookName, event: unknown): Promise<void> {
  if (hook === "usage") {
    const { logLaunch } = await import("../hooks/log-launch");
    logLaunch(event, currentEnvironment());
    return;
  }
  const { lintEdit } = await import("../hooks/lint-edit");
  const feedback = await lintEdit(event, currentEnvironment());
  if (feedback === null) return;
  warn(feedback);
  process.exitCode = FEEDBACK_EXIT_CODE;
}
