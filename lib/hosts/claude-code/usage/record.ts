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
  model: string | undefined;
  durationMs: number | undefined;
}

const DEFAULT_AGENT = "general-purpose";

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
    return { id, name: labelIn(asFields(block.input).subagent_type) ?? DEFAULT_AGENT };
  });
}

export function resultsIn(record: Fields): Result[] {
  const { agentId, agentType, resolvedModel, totalDurationMs } = asFields(record.toolUseResult);
  return blocksIn(messageIn(record, "user")).flatMap((block) => {
    const callId = labelIn(block.tool_use_id);
    if (callId === undefined) return [];
    // An agent that the user stopped did launch, though its result is marked as an error.
    const isRefusal = block.is_error === true && !JSON.stringify(block.content ?? "").includes("[Request interrupted");
    return {
      callId,
      isRefusal,
      runId: labelIn(agentId),
      resolvedName: labelIn(agentType),
      model: labelIn(resolvedModel),
      durationMs: Number.isSafeInteger(totalDurationMs) ? Number(totalDurationMs) : undefined,
    };
  });
}

/** The desktop app's sessions are never deleted. */
export function isFromDesktop({ entrypoint }: Fields): boolean {
  return typeof entrypoint === "string" && entrypoint.includes("desktop");
}

export function metaIn(data: unknown): { name: string | undefined; callId: string | undefined } {
  const { agentType, customAgentType, taskKind, toolUseId } = asFields(data);
  // A teammate has its nickname in `agentType`.
  const ownName = taskKind === "in_process_teammate" ? DEFAULT_AGENT : labelIn(agentType);
  return { name: labelIn(customAgentType) ?? ownName, callId: labelIn(toolUseId) };
}
