import { z } from "zod";
import type { UsageRecord } from "@/lib/model/usage";
import { amount, flag, folder, label, nested } from "../fields";
import { parseTime, parseWallClock } from "../time";

export interface LogEvent {
  at: number;
  /** As from `parseWallClock`. */
  wallClock: number | null;
  /** Null for any other kind of event. */
  launch: Omit<UsageRecord, "key"> | null;
}

/** The fields of the public loggers, and of a hook's own payload with a time added. */
const recordSchema = z.object({
  ts: z.unknown().optional(),
  timestamp: z.unknown().optional(),
  event: label,
  hook_event_name: label,
  agent: label,
  agent_type: label,
  subagent: label,
  subagent_type: label,
  agent_id: label,
  tool: label,
  tool_name: label,
  tool_use_id: label,
  tool_input: nested({ subagent_type: label }),
  tool_response: nested({ agentId: label, resolvedModel: label, totalDurationMs: amount }),
  project: folder,
  cwd: folder,
  session: label,
  session_id: label,
  tokens_in: amount,
  tokens_out: amount,
  duration_ms: amount,
  ok: flag,
});
type LogRecord = z.infer<typeof recordSchema>;

const LAUNCH_EVENT = /^(?:(?:sub)?agent[_-]?)?(?:invoke|launch|start|spawn)$|^PostToolUse$/i;
const LAUNCH_TOOLS = ["Agent", "Task"];

/** Null if the record is not understood. */
export function parseLogEvent(data: unknown): LogEvent | null {
  const record = recordSchema.safeParse(data).data;
  const time = record?.ts ?? record?.timestamp;
  const at = parseTime(time);
  if (!record || at === null) return null;
  const wallClock = parseWallClock(time);

  const event = record.event ?? record.hook_event_name;
  const tool = record.tool ?? record.tool_name;
  if ((event && !LAUNCH_EVENT.test(event)) || (tool && !LAUNCH_TOOLS.includes(tool)))
    return { at, wallClock, launch: null };

  const name = nameIn(record);
  if (name === undefined) return null;
  const { tokens_in: tokensIn, tokens_out: tokensOut } = record;
  return {
    at,
    wallClock,
    launch: {
      kind: record.ok === false ? "failed" : "launch",
      name,
      at,
      project: known(record.cwd ?? record.project),
      session: known(record.session ?? record.session_id),
      // In a tool hook, `agent_id` is the caller's.
      runId: known(tool ? record.tool_response?.agentId : record.agent_id),
      callId: known(record.tool_use_id),
      tokens: (tokensIn ?? tokensOut) === undefined ? null : (tokensIn ?? 0) + (tokensOut ?? 0),
      // A logger's own `model` is what was asked for. A tool hook's `duration_ms` ends when a background run starts.
      model: record.tool_response?.resolvedModel ?? null,
      durationMs: (record.tool_response ? record.tool_response.totalDurationMs : record.duration_ms) ?? null,
    },
  };
}

/** Where a record has several, `agent_type` is the caller. */
function nameIn(record: LogRecord): string | undefined {
  if (record.tool_input) return record.tool_input.subagent_type ?? "general-purpose";
  return record.subagent_type ?? record.subagent ?? record.agent ?? record.agent_type;
}

/** Shell loggers write these for a value that they lack. */
function known(value: string | undefined): string | null {
  return value === undefined || value === "unknown" || value === "null" ? null : value;
}
