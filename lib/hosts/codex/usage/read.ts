import { z } from "zod";
import type { Outcome, Reading } from "@/lib/model/scanning/host-usage";
import { amount, folder, label, nested, tryJson } from "@/lib/usage/fields";
import { readSessionLines } from "@/lib/usage/session-lines";
import { parseTime } from "@/lib/usage/time";

const schema = z.object({
  type: label,
  timestamp: z.unknown().optional(),
  ordinal: amount,
  payload: nested({
    type: label,
    id: label,
    cwd: folder,
    source: nested({ subagent: nested({ thread_spawn: nested({ agent_role: label }) }) }),
    subagent_history_start_ordinal: amount,
    info: nested({ total_token_usage: nested({ total_tokens: amount }) }),
    model: label,
    duration_ms: amount,
    name: label,
    call_id: label,
    arguments: z.unknown().optional(),
    output: z.unknown().optional(),
  }),
});
const argumentsSchema = nested({ agent_type: label });
const REFUSAL = "unknown agent_type";

interface Thread {
  id?: string;
  /** A forked child begins with a copy of its parent's lines. */
  ownFrom?: number;
  /** Of its turns so far. */
  durationMs?: number;
  /** The agent that each call asked for. */
  calls: Record<string, string>;
}

/** A launch is a child's own file. Its parent's calls tell only of those that were refused. */
export function readRollouts(root: string, reading: Reading): Promise<Outcome> {
  return readSessionLines(root, reading, {
    isWanted: (name) => /^rollout-.*\.jsonl$/.test(name),
    isUnread: (name) => name.endsWith(".jsonl.zst"),
    marks: ['"session_meta"', '"token_count"', '"turn_context"', '"task_complete"', '"spawn_agent"', REFUSAL],
    schema,
    begin: (): Thread => ({ calls: {} }),
    take({ type, timestamp, ordinal, payload }, thread, session): void {
      const at = parseTime(timestamp);
      if (!payload) return;
      if (type === "session_meta" && thread.id === undefined) {
        const spawn = payload.source?.subagent?.thread_spawn;
        Object.assign(thread, { id: payload.id ?? session.file, ownFrom: payload.subagent_history_start_ordinal });
        session.open({ at, project: payload.cwd, isChild: spawn !== undefined });
        if (spawn) session.addRun(payload.id ?? session.file, { name: spawn.agent_role ?? "default", at });
      }
      if (thread.id === undefined || (ordinal !== undefined && ordinal < (thread.ownFrom ?? 0))) return;

      const { call_id: call = "", output } = payload;
      if (payload.type === "token_count" && session.isChild())
        session.addRun(thread.id, { tokens: payload.info?.total_token_usage?.total_tokens });
      if (type === "turn_context" && session.isChild()) session.addRun(thread.id, { model: payload.model });
      if (payload.type === "task_complete" && payload.duration_ms !== undefined && session.isChild()) {
        thread.durationMs = (thread.durationMs ?? 0) + payload.duration_ms;
        session.addRun(thread.id, { durationMs: thread.durationMs });
      }
      if (payload.type === "function_call" && payload.name === "spawn_agent")
        thread.calls[call] = argumentsSchema.parse(tryJson(String(payload.arguments)))?.agent_type ?? "default";
      if (payload.type === "function_call_output" && typeof output === "string" && output.startsWith(REFUSAL))
        session.addRefusal(`${thread.id}:${call}`, { name: thread.calls[call], at });
    },
  });
}
