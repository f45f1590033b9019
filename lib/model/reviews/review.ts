import { z } from "zod";
import { isRecord } from "../base/json";
import { compareText } from "../base/text";
import { LIMITS } from "../scanning/limits";
import { QUESTION_IDS } from "./questions";
import { verdictSchema } from "./verdict";

const line = z.string().max(2_000);

export const yesNoSchema = z.enum(["yes", "no"]);
export type YesNo = z.infer<typeof yesNoSchema>;

export const answerSchema = z.object({
  value: yesNoSchema,
  evidence: line,
  /** Taken from a model's draft. */
  drafted: z.boolean().optional(),
});
export type Answer = z.infer<typeof answerSchema>;

/** One attempt to refute a verdict. */
export const challengeSchema = z.object({
  /** The three besides "plain" are Dissolve's own: see `pressure-test.ts`. */
  role: z.enum(["plain", "absorber-named", "extra-ability", "needs-subagent"]),
  question: line,
  refutedBy: yesNoSchema,
  answer: yesNoSchema.nullable(),
  evidence: line,
  /** An answer or a new wording that the reviewer has begun, and not yet confirmed. */
  unconfirmed: z.object({ answer: yesNoSchema.optional(), question: line.optional() }).optional(),
});
export type Challenge = z.infer<typeof challengeSchema>;

const attemptSchema = z.object({ verdict: verdictSchema, challenges: z.array(challengeSchema).max(3) });

/** Everything that a reviewer has said about one agent, finished or not. */
export const reviewSchema = z.object({
  answers: z.partialRecord(z.enum(QUESTION_IDS), answerSchema),
  verdict: verdictSchema.nullable(),
  challenges: z.array(challengeSchema).max(3),
  /** Verdicts that did not survive their pressure test. */
  refuted: z.array(attemptSchema).max(50),
  reason: z.string().max(LIMITS.reasonCharacters, "A reason holds at most 10,000 characters. Shorten it."),
});
export type Review = z.infer<typeof reviewSchema>;

export const EMPTY_REVIEW: Review = { answers: {}, verdict: null, challenges: [], refuted: [], reason: "" };

/** Whatever the order of their keys. */
export function isSameReview(a: Review, b: Review): boolean {
  const sortKeys = (_: string, value: unknown): unknown =>
    isRecord(value) ? Object.fromEntries(Object.entries(value).sort(([x], [y]) => compareText(x, y))) : value;
  return JSON.stringify(a, sortKeys) === JSON.stringify(b, sortKeys);
}

export const reviewUpdateSchema = z.object({
  agentId: z.string(),
  /** Of the text that the reviewer is looking at. */
  sha256: z.string(),
  /** The last one that this tab has seen. */
  revision: z.number().int(),
  review: reviewSchema,
});
export type ReviewUpdate = z.infer<typeof reviewUpdateSchema>;

/** The line that a piece of evidence points at. */
export interface Place {
  path: string;
  line: number;
}
