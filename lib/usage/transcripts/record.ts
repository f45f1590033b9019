import { z } from "zod";
import { sumOf } from "@/lib/model/collections";
import { amount, folder, label, lenient } from "../fields";

const blockSchema = z.object({
  type: label,
  id: label,
  name: label,
  input: lenient(z.object({ subagent_type: label })),
  tool_use_id: label,
  is_error: lenient(z.boolean()),
  content: z.unknown().optional(),
});

const usageSchema = z.object({
  input_tokens: amount,
  output_tokens: amount,
  cache_creation_input_tokens: amount,
  cache_read_input_tokens: amount,
});

/** The format is the host's own and changes, so no field is required. */
export const recordSchema = z.object({
  type: label,
  timestamp: label,
  cwd: folder,
  sessionId: label,
  agentSetting: label,
  message: lenient(z.object({ id: label, content: lenient(z.array(blockSchema)), usage: lenient(usageSchema) })),
  toolUseResult: lenient(z.object({ agentId: label, agentType: label })),
});

export const metaSchema = z.object({ agentType: label, toolUseId: label });

export type TranscriptRecord = z.infer<typeof recordSchema>;
export type ContentBlock = z.infer<typeof blockSchema>;

export function isLaunchCall({ type, name }: ContentBlock): boolean {
  return type === "tool_use" && (name === "Agent" || name === "Task");
}

/** An agent that the user stopped did launch, though its result is marked as an error. */
export function isRefusal({ is_error: isError, content }: ContentBlock): boolean {
  return isError === true && !JSON.stringify(content ?? "").includes("[Request interrupted");
}

export function tokensIn(usage: z.infer<typeof usageSchema>): number {
  return sumOf(Object.values(usage), (tokens) => tokens ?? 0);
}
