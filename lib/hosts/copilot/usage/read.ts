import path from "node:path";
import { z } from "zod";
import type { Outcome, Reading } from "@/lib/model/scanning/host-usage";
import { amount, flag, folder, label, nested } from "@/lib/usage/fields";
import { readSessionLines } from "@/lib/usage/session-lines";
import { parseTime } from "@/lib/usage/time";

const schema = z.object({
  type: label,
  timestamp: z.unknown().optional(),
  agentId: label,
  data: nested({
    context: nested({ cwd: folder }),
    agentName: label,
    toolCallId: label,
    toolName: label,
    arguments: nested({ agent_type: label }),
    success: flag,
    totalTokens: amount,
    durationMs: amount,
    usage: nested({ model: label, inputTokens: amount, outputTokens: amount }),
  }),
});

interface Open {
  /** The agent that each call asked for, until it starts. */
  calls: Record<string, string | undefined>;
  /** What each child has used so far. It stands for one that fails, and so never gives its total. */
  tokens: Record<string, number>;
}

export function readEvents(root: string, reading: Reading): Promise<Outcome> {
  return readSessionLines(root, reading, {
    isWanted: (name, depth) => depth === 1 && name === "events.jsonl",
    passedOver: ["checkpoints", "files", "research", "rewind-snapshots"],
    marks: ['"session.start"', '"subagent.', '"session.usage_record"', '"task"', '"tool.execution_complete"'],
    schema,
    begin: (): Open => ({ calls: {}, tokens: {} }),
    take({ type, timestamp, agentId, data }, { calls, tokens }, session): void {
      if (!data) return;
      const at = parseTime(timestamp);
      const id = path.basename(path.dirname(session.file));
      const { toolCallId: call = "", agentName: name, usage } = data;
      const run = agentId ?? `${id}:${call}`;
      switch (type) {
        case "session.start":
          session.open({ at, project: data.context?.cwd, isChild: false });
          return;
        case "subagent.selected":
          if (agentId === undefined) session.addMain(id, { name, at });
          return;
        case "tool.execution_start":
          if (data.toolName === "task") calls[call] = data.arguments?.agent_type;
          return;
        case "subagent.started":
          delete calls[call];
          tokens[run] = 0;
          session.addRun(run, { name, at });
          return;
        case "session.usage_record":
          if (tokens[run] === undefined) return;
          tokens[run] += (usage?.inputTokens ?? 0) + (usage?.outputTokens ?? 0);
          session.addRun(run, { tokens: tokens[run], model: usage?.model });
          return;
        case "subagent.completed":
          delete tokens[run];
          session.addRun(run, { tokens: data.totalTokens, durationMs: data.durationMs });
          return;
        case "tool.execution_complete":
          if (data.success === false && calls[call]) session.addRefusal(`${id}:${call}`, { name: calls[call], at });
          delete calls[call];
      }
    },
  });
}
