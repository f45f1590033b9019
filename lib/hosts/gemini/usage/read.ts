import fs from "node:fs";
import path from "node:path";
import { z } from "zod";
import { decodeText } from "@/lib/documents/decode";
import { sumOf } from "@/lib/model/base/collections";
import type { Outcome, Reading } from "@/lib/model/scanning/host-usage";
import { amount, label, nested, pathIn } from "@/lib/usage/fields";
import { readSessionLines } from "@/lib/usage/session-lines";
import { parseTime } from "@/lib/usage/time";

/** Unless `general.sessionRetention` keeps them longer, which only makes our counts cover less than they could. */
const KEPT_DAYS = 30;

const time = z.unknown().optional();
const call = nested({
  id: label,
  name: label,
  args: nested({ agent_name: label }),
  status: label,
  timestamp: time,
  agentId: label,
});
const schema = z.object({
  sessionId: label,
  kind: label,
  startTime: time,
  id: label,
  timestamp: time,
  model: label,
  tokens: nested({ total: amount }),
  toolCalls: z.array(call).nullish(),
});

interface Chat {
  startedAt: number | null;
  /** A message is written again at each step. */
  tokensById: Record<string, number>;
}

/** A child's file does not name its agent. Its parent's call does, and both know the child's id. */
export function readChats(root: string, reading: Reading): Promise<Outcome> {
  return readSessionLines(root, reading, {
    isWanted: (name, depth) => name.endsWith(".jsonl") && (depth > 2 || name.startsWith("session-")),
    passedOver: ["bin", "checkpoints", "logs", "tool-outputs"],
    keptDays: KEPT_DAYS,
    marks: ['"sessionId"', '"invoke_agent"', '"tokens"'],
    schema,
    begin: (): Chat => ({ startedAt: null, tokensById: {} }),
    take(line, chat, session): void {
      const { tokensById } = chat;
      const own = path.basename(session.file, ".jsonl");
      if (line.sessionId) {
        const project = readProject(root, session.file);
        chat.startedAt ??= parseTime(line.startTime);
        session.open({ at: chat.startedAt, project, isChild: line.kind === "subagent" });
      }
      if (session.isChild() && line.id && line.tokens?.total !== undefined) {
        tokensById[line.id] = line.tokens.total;
        const tokens = sumOf(Object.values(tokensById), (each) => each);
        const repliedAt = parseTime(line.timestamp);
        const durationMs = repliedAt && chat.startedAt && Math.max(0, repliedAt - chat.startedAt);
        session.addRun(own, { tokens, model: line.model, durationMs });
      }
      for (const each of line.toolCalls ?? []) {
        if (each?.name !== "invoke_agent") continue;
        const launch = { name: each.args?.agent_name, at: parseTime(each.timestamp ?? line.timestamp) };
        if (each.agentId) session.addRun(each.agentId, launch);
        else if (each.status === "error") session.addRefusal(`${own}:${each.id}`, launch);
      }
    },
  });
}

function readProject(root: string, file: string): string | undefined {
  const [slug = ""] = path.relative(root, file).split(path.sep);
  const note = path.join(root, slug, ".project_root");
  return fs.existsSync(note) ? pathIn(decodeText(fs.readFileSync(note))) : undefined;
}
