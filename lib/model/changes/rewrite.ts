import { z } from "zod";

const text = z.string().min(1).max(50_000);

/** A piece of an agent that takes a writer: its description, or whole lines of its body. */
export const rewriteTargetSchema = z.object({
  kind: z.enum(["description", "lines"]),
  old: text,
  /** Where it began in its file. It only tells equal texts apart. */
  line: z.number().int().min(1),
});
export type RewriteTarget = z.infer<typeof rewriteTargetSchema>;

/** What Claude wrote for it. */
export const rewriteSchema = rewriteTargetSchema.extend({ new: text });
export type Rewrite = z.infer<typeof rewriteSchema>;

export const rewriteRequestSchema = z.object({ agentId: z.string(), target: rewriteTargetSchema });
export type RewriteRequest = z.infer<typeof rewriteRequestSchema>;

export type RewriteStatus =
  { state: "running" } | { state: "done"; rewrite: Rewrite } | { state: "failed"; message: string };

/** The id of the option that offers a rewrite. A second one for the same place replaces the first. */
export function nameRewriteOption({ kind, line }: RewriteTarget): string {
  return kind === "description" ? "rewrite:description" : `rewrite:${line}`;
}
