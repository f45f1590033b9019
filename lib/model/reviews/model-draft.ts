import { z } from "zod";
import { LIMITS } from "../scanning/limits";
import { QUESTION_IDS, type QuestionId } from "./questions";
import { type Challenge, challengeSchema, type Place, type YesNo, yesNoSchema } from "./review";
import { VERDICT_KINDS, type Verdict } from "./verdict";

const line = z.string().max(2_000);
const filledLine = line.trim().min(1);

const answerSchema = z.object({
  value: yesNoSchema,
  evidence: filledLine.describe("One sentence that shows why"),
  line: z.number().int().min(1).optional().describe("The source line that shows it, by its number"),
  quote: line.optional().describe("Words copied exactly from that line"),
});

const verdictSchema = z.object({
  kind: z.enum(VERDICT_KINDS),
  out_of_date: line.optional().describe("For update: what is out of date"),
  merge_into: line.optional().describe("For merge: the name of the agent that stays"),
  carry_over: line.optional().describe("For merge: what moves to it"),
  absorber: line.optional().describe("For dissolve: the feature of the host that does the job"),
  covered_by: line.optional().describe("For retire: what meets the need instead, if anything"),
});

const testQuestionSchema = z.object({
  role: challengeSchema.shape.role.default("plain").describe("Other than plain only for dissolve"),
  question: filledLine.describe("A yes/no question on one point about this agent"),
  refuted_by: yesNoSchema.describe("The answer that would overturn the verdict"),
  answer: yesNoSchema,
  evidence: filledLine,
});

const editSchema = z.object({
  old: z.string().min(1).describe("Text that stands exactly once in the definition, without line numbers"),
  new: z.string().max(LIMITS.definitionBytes),
});
export type DraftedEdit = z.infer<typeof editSchema>;

const answersShape = Object.fromEntries(QUESTION_IDS.map((id) => [id, answerSchema]));

/** What a model hands in, through MCP or through `claude`. Clients depend on it: add fields, never change one. */
export const modelDraftSchema = z.object({
  answers: z.object(answersShape as Record<QuestionId, typeof answerSchema>),
  verdict: verdictSchema,
  pressure_test: z.array(testQuestionSchema).max(3).default([]).describe("One to three questions; none for keep"),
  reason: z.string().trim().min(1).max(LIMITS.reasonCharacters).describe("Enough to decide from, with nothing else"),
  edits: z.array(editSchema).max(20).default([]).describe("For improve and update: the change that you propose"),
});
export type ModelDraft = z.infer<typeof modelDraftSchema>;

export type DraftSource = "mcp" | "claude";

export interface DraftedAnswer {
  value: YesNo;
  evidence: string;
  /** Its path is in display form, as in `SourceView`. */
  place: Place | null;
  quote: string | null;
  /** The quote is not on the cited line, or the agent has no such line. */
  isMisquoted: boolean;
}

/** A draft once it has been held against the agent's text and the rest of the set. */
export interface CheckedDraft {
  answers: Partial<Record<QuestionId, DraftedAnswer>>;
  /** Null where the model's verdict could not stand. */
  verdict: Verdict | null;
  challenges: Challenge[];
  reason: string;
  edits: DraftedEdit[];
}

export interface DraftView extends Omit<CheckedDraft, "edits"> {
  source: DraftSource;
  at: number;
  /** It was written about another version of the agent. */
  isStale: boolean;
  hasEdit: boolean;
}

/** One agent, several, or all in the queue that have neither a verdict nor a fresh draft. */
export const draftRequestSchema = z.union([
  z.object({ agentId: z.string() }),
  z.object({ agentIds: z.array(z.string()).min(1) }),
  z.literal("queue"),
]);
export type DraftRequest = z.infer<typeof draftRequestSchema>;

export interface DraftingJob {
  total: number;
  /** Failures included. Less than `total` at the end if it was cancelled or could not go on. */
  done: number;
  /** The name of the agent that is being drafted. */
  current: string | null;
  isRunning: boolean;
  /** `hasDraft` where only a part of the draft was lost. */
  failures: { name: string; message: string; hasDraft: boolean }[];
  /** The names of those that a stop or a cancellation left waiting. */
  untried: string[];
  /** The ids of all that have no draft from this job, once it has ended. */
  undrafted: string[];
}

export interface DraftingStatus {
  /** Whether `claude` is on PATH. */
  isAvailable: boolean;
  /** The running job, or else the last one. */
  job: DraftingJob | null;
}

/** What a request would send, and where. It is shown before anything runs. */
export interface Sending {
  /** One call each. */
  agents: number;
  characters: number;
  /** The `claude` that would run, in display form. */
  program: string | null;
  /** For when there is none. */
  howToGetIt: string;
  what: string[];
  where: string;
}
