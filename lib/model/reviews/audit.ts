import { z } from "zod";
import { LIMITS } from "../scanning/limits";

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
