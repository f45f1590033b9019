import { z } from "zod";

/** A skill that Demote wrote with a key that lets it use tools without asking. */
export interface SkillGrant {
  /** Of the change that wrote it. */
  changeId: number;
  /** For display. */
  path: string;
  tools: string;
  before: string;
  after: string;
  /** What is still unsafe after the repair. */
  left: string[];
  digest: string;
}

export const grantAnswerSchema = z.object({
  changeId: z.number().int(),
  digest: z.string(),
  answer: z.enum(["repair", "keep"]),
});
export type GrantAnswer = z.infer<typeof grantAnswerSchema>;
