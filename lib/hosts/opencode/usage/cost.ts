import { z } from "zod";
import { sumOf } from "@/lib/model/base/collections";
import type { UsageRecord } from "@/lib/model/usage";
import { amount, label } from "@/lib/usage/fields";

export const tokensSchema = z.object({
  tokens_input: amount,
  tokens_output: amount,
  tokens_reasoning: amount,
  tokens_cache_read: amount,
  tokens_cache_write: amount,
});
type Tokens = z.infer<typeof tokensSchema>;
const TOKEN_KINDS = tokensSchema.keyof().options;

export const replySchema = tokensSchema.extend({ session_id: label, model: label, duration: amount });
export type Reply = z.infer<typeof replySchema>;

/** Only figures and the model's name leave SQLite. Version 1's spelling of the model comes first. */
export const REPLY_COLUMNS = `data ->> '$.tokens.input' AS tokens_input, data ->> '$.tokens.output' AS tokens_output,
  data ->> '$.tokens.reasoning' AS tokens_reasoning, data ->> '$.tokens.cache.read' AS tokens_cache_read,
  data ->> '$.tokens.cache.write' AS tokens_cache_write, coalesce(data ->> 'modelID', data ->> '$.model.id') AS model,
  (data ->> '$.time.completed') - (data ->> '$.time.created') AS duration`;

/** A session's row may lack the column for a kind of token, and its replies may have been pruned. */
export function measureRun(
  session: Tokens,
  replies: readonly Reply[],
): Pick<UsageRecord, "tokens" | "model" | "durationMs"> {
  const countTokens = (kind: keyof Tokens): number =>
    Math.max(
      session[kind] ?? 0,
      sumOf(replies, (reply) => reply[kind] ?? 0),
    );
  return {
    tokens: [session, ...replies].some((row) => row.tokens_input !== undefined)
      ? sumOf(TOKEN_KINDS, countTokens)
      : null,
    model: replies.findLast((reply) => reply.model)?.model,
    // A reply's time includes the tools that it called.
    durationMs: sumOf(replies, (reply) => reply.duration ?? 0) || null,
  };
}
