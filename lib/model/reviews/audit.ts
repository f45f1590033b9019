import { z } from "zod";
import { LIMITS } from "../scanning/limits";

/** What leads the queue: the most to look at, or the most tokens in every session. */
export const QUEUE_ORDERS = ["attention", "tokens"] as const;
export type QueueOrder = (typeof QUEUE_ORDERS)[number];

export const auditRequestSchema = z.object({
  mode: z.enum(["full", "changed"]),
  /** Limits the queue: to a scope, a plugin or whatever the table's filter shows. */
  only: z
    .object({ label: z.string().max(200), agentIds: z.array(z.string()).min(1).max(LIMITS.definitions) })
    .optional(),
});
export type AuditRequest = z.infer<typeof auditRequestSchema>;

/** Pairs of agents, by id, whose overlap is or is no longer intended. */
export const splitSchema = z.object({ pairs: z.array(z.tuple([z.string(), z.string()])), intended: z.boolean() });
export type Split = z.infer<typeof splitSchema>;
