import { z } from "zod";
import type { UsageRecord } from "@/lib/model/usage";
import { amount, flag, folder, label, nested, tryJson } from "@/lib/usage/fields";
import { measureRun, tokensSchema } from "./cost";

export const sessionSchema = tokensSchema.extend({
  id: z.string(),
  parent_id: label,
  agent: label,
  directory: folder,
  time_created: z.int(),
});
export type Session = z.infer<typeof sessionSchema>;

/** A message or a part of one. `data` is there only if it may hold a delegation. */
export const messageSchema = z.object({
  id: z.string(),
  session_id: z.string(),
  time_created: z.int(),
  agent: label,
  data: z.string().nullable(),
});
export type Message = z.infer<typeof messageSchema>;

/** Version 1's spelling comes first in each pair. */
const callSchema = z.object({
  type: z.literal("tool"),
  tool: label,
  name: label,
  callID: label,
  id: label,
  state: z.object({
    status: label,
    input: z.object({ subagent_type: label, agent: label }),
    metadata: nested({ sessionId: label, sessionID: label, model: nested({ modelID: label }), background: flag }),
    time: nested({ start: amount, end: amount }),
  }),
});

const contentSchema = z.object({ content: z.array(z.unknown()) });

export function childRecord(session: Session): UsageRecord {
  const { id, agent: name, time_created: at, directory: project } = session;
  return { key: `run:${id}`, kind: "launch", name, at, project, runId: id, ...measureRun(session, []) };
}

export function mainRecord({ id, time_created: at, directory: project }: Session, name: string): UsageRecord {
  return { key: `main:${id}:${name}`, kind: "main", name, at, project };
}

/** A call that has a child session is that session's launch, or its resumption. An error without one is a refusal. */
export function callRecords(message: Message, project: string | undefined): UsageRecord[] {
  if (message.data === null) return [];
  const data = tryJson(message.data);
  const items = contentSchema.safeParse(data).data?.content ?? [data];
  return items.flatMap((item): UsageRecord[] => {
    const call = callSchema.safeParse(item).data;
    if (!call || (call.tool !== "task" && call.name !== "subagent")) return [];
    const { status, input, metadata, time } = call.state;
    const runId = metadata?.sessionId ?? metadata?.sessionID;
    if (runId === undefined && status !== "error") return [];
    // Call ids come from the model's provider, and some repeat them from one message to the next.
    const key = `call:${message.id}:${call.callID ?? call.id}`;
    const name = input.subagent_type ?? input.agent;
    const durationMs = time?.start && time.end && !metadata?.background ? time.end - time.start : null;
    const cost = { model: metadata?.model?.modelID, durationMs };
    return [{ key, kind: runId ? "launch" : "failed", name, at: message.time_created, project, runId, ...cost }];
  });
}
