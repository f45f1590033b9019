import { z } from "zod";
import { sumOf } from "@/lib/model/collections";
import { flag, folder, label, listOf, objectOf } from "../fields";

const blockSchema = z.object({
  type: label,
  id: label,
  name: label,
  input: objectOf({ subagent_type: label }),
  tool_use_id: label,
  is_error: flag,
  content: z.unknown().optional(),
});

const usageSchema = z.object({
  input_tokens: z.number().nullish(),
  output_tokens: z.number().nullish(),
  cache_creation_input_tokens: z.number().nullish(),
  cache_read_input_tokens: z.number().nullish(),
});

/** The format is the host's own and changes, so no field is required. */
export const recordSchema = z.object({
  type: label,
  timestamp: label,
  cwd: folder,
  sessionId: label,
  agentSetting: label,
  message: objectOf({ content: listOf(blockSchema) }),
  toolUseResult: objectOf({ agentId: label, agentType: label }),
});

export const replySchema = z.object({
  type: z.literal("assistant"),
  message: z.object({ id: z.string(), usage: usageSchema }),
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
