import { isRecord } from "@/lib/model/base/json";
import { labelIn, pathIn } from "@/lib/usage/fields";

// These run for tens of thousands of lines in a process that has only just started, where a schema costs more than
// parsing the JSON. The format is the host's own and changes, so no field is required.

export type Fields = Record<string, unknown>;

export interface Call {
  id: string;
  name: string;
}

export interface Result {
  callId: string;
  isRefusal: boolean;
  /** Only some results have these. */
  runId: string | undefined;
  resolvedName: string | undefined;
}

const TOKEN_FIELDS = ["input_tokens", "output_tokens", "cache_creation_input_tokens", "cache_read_input_tokens"];

export function asFields(value: unknown): Fields {
  return isRecord(value) ? value : {};
}

/** Records of other types hold copies of messages too. */
export function messageIn(record: Fields, type: "assistant" | "user"): Fields {
  return record.type === type ? asFields(record.message) : {};
}

export function blocksIn({ content }: Fields): Fields[] {
  return Array.isArray(content) ? content.filter(isRecord) : [];
}

export function placeIn({ cwd, sessionId }: Fields): { project: string | undefined; session: string | undefined } {
  return { project: pathIn(cwd), session: labelIn(sessionId) };
}

export function mainAgentIn({ type, agentSetting }: Fields): string | undefined {
  return type === "agent-setting" ? labelIn(agentSetting) : undefined;
}

export function callsIn(record: Fields): Call[] {
  return blocksIn(messageIn(record, "assistant")).flatMap((block) => {
    const id = labelIn(block.id);
    if (id === undefined || block.type !== "tool_use" || (block.name !== "Agent" && block.name !== "Task")) return [];
    return { id, name: labelIn(asFields(block.input).subagent_type) ?? "general-purpose" };
  });
}

export function resultsIn(record: Fields): Result[] {
  const { agentId, agentType } = asFields(record.toolUseResult);
  return blocksIn(messageIn(record, "user")).flatMap((block) => {
    const callId = labelIn(block.tool_use_id);
    if (callId === undefined) return [];
    // An agent that the user stopped did launch, though its result is marked as an error.
    const isRefusal = block.is_error === true && !JSON.stringify(block.content ?? "").includes("[Request interrupted");
    return { callId, isRefusal, runId: labelIn(agentId), resolvedName: labelIn(agentType) };
  });
}

export function spendIn(record: Fields): { messageId: string; tokens: number } | null {
  const { id, usage } = messageIn(record, "assistant");
  const messageId = labelIn(id);
  if (messageId === undefined || !isRecord(usage)) return null;
  let tokens = 0;
  for (const field of TOKEN_FIELDS) if (Number.isSafeInteger(usage[field])) tokens += Number(usage[field]);
  return { messageId, tokens };
}

export function metaIn(data: unknown): { name: string | undefined; callId: string | undefined } {
  const { agentType, toolUseId } = asFields(data);
  return { name: labelIn(agentType), callId: labelIn(toolUseId) };
}
