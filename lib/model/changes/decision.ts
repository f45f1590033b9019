import { z } from "zod";
import type { HostId } from "../agents/agent";
import type { Problem } from "../base/errors";
import type { QuestionId } from "../reviews/questions";
import type { Challenge } from "../reviews/review";
import type { Action, Verdict } from "../reviews/verdict";
import { LIMITS } from "../scanning/limits";
import type { SearchView, ShownReference } from "../views/references";
import type { ChangeSummary, FileDiff } from "./change";
import { confirmedSchema, type Hazard } from "./hazard";
import { type RewriteTarget, rewriteSchema } from "./rewrite";

const id = z.string().max(200);
const optionValueSchema = z.union([z.boolean(), z.string().max(4_096), z.array(id).max(10_000)]);
export type OptionValue = z.infer<typeof optionValueSchema>;

const editSchema = z.object({
  text: z.string().max(LIMITS.definitionBytes, "A file holds at most 1 MB. Shorten it."),
  /** The `PreviewFile.basis` that was on screen when the text was typed. */
  basis: id,
});

/** What the reviewer has changed about a proposal. Whatever it leaves out stays as proposed. */
export const draftSchema = z.object({
  /** By `DecisionOption.id`. */
  options: z.record(id, optionValueSchema),
  /** By `PreviewFile.id`. */
  edits: z.record(id, editSchema),
  /** The `Preview.ticksBasis` that was on screen when the boxes were ticked. Without it, the judged text. */
  ticksBasis: id.optional(),
  /** What Claude wrote on request. Each becomes an option. */
  rewrites: z.array(rewriteSchema).max(200).optional(),
});
export type Draft = z.infer<typeof draftSchema>;

export const EMPTY_DRAFT: Draft = { options: {}, edits: {} };

/** The options but for the lists of checkboxes. */
export function withoutTicks(options: Draft["options"]): Draft["options"] {
  return Object.fromEntries(Object.entries(options).filter(([, value]) => !Array.isArray(value)));
}

export const decisionAnswerSchema = z.object({
  reviewId: z.number().int(),
  answer: z.enum(["yes", "no", "skip"]),
  /** Of the preview on screen. Only a yes needs it. */
  digest: id,
  /** The preview's hazards, once the reviewer has accepted them. */
  confirmed: confirmedSchema,
});
export type DecisionAnswer = z.infer<typeof decisionAnswerSchema>;

export interface Choice {
  id: string;
  label: string;
  hint: string | null;
  /** Why it is not written, though it was wanted. It is then shown unticked. */
  leftOut?: string;
  /** It belongs to the nearest choice above that is not nested. */
  isNested?: boolean;
  /** What to weigh before leaving it as it is set. */
  warning?: string;
  /** The text that it shapes, where Claude can be asked to write that instead. */
  rewrite?: RewriteTarget;
}

/** A control that shapes the proposal. The page renders it without knowing what it means. */
export type DecisionOption = Choice &
  (
    | { kind: "choice"; choices: Choice[]; value: string }
    | { kind: "checkboxes"; choices: Choice[]; value: string[] }
    | { kind: "toggle"; value: boolean }
    | { kind: "text"; value: string }
  );

/** A line that the proposal leaves for the reviewer to edit. */
export interface Mark {
  line: number;
  message: string;
  /** A sentence that is a key away, and the words that it would replace. */
  stock?: { old: string; sentence: string };
  rewrite?: RewriteTarget;
}

export interface PreviewFile extends FileDiff {
  id: string;
  /** Stands for the files that `proposed` was made from. An edit in the draft carries it. */
  basis: string;
  /** `after` as it would be without the reviewer's edit. */
  proposed: string;
  isEditable: boolean;
  /** For the user's copy of an agent that cannot be edited: the text to compare it with. */
  original: string | null;
  /** One of those files moved on after the edit was typed. Drop the edit, or keep it by sending it with the new `basis`. */
  isStale: boolean;
  /** By line of `after`. */
  marks: Mark[];
}

export interface BeforeAfter {
  before: number;
  after: number;
}

/** What the list of skills and commands gains in every session. Negative where it shrinks. */
export interface SkillListChange {
  words: number;
  tokens: number;
}

/** What a scan finds with the change in place, against what it finds without. */
export interface Outcome {
  cures: string[];
  breaks: string[];
  /** Of the agent that the decision is about; 0 where the host does not list it. */
  descWords: BeforeAfter;
  listingTokens: BeforeAfter;
  /** Of the agent's host. */
  totalDescWords: BeforeAfter;
  /** The same listing's, so a namesake that takes the agent's place counts. */
  totalTokens: BeforeAfter;
  /** Where several hosts are in use: the agent's own first, then each other whose total moves. */
  totalsByHost?: (BeforeAfter & { label: string })[];
  skillList?: SkillListChange | undefined;
}

export interface Preview {
  digest: string;
  /** Again, since one option can bring up another. */
  options: DecisionOption[];
  /** Stands for the text that the checkboxes point into. */
  ticksBasis: string;
  /** The draft's ticks were made for another text, and the usual ones stand in their place. */
  hasStaleTicks: boolean;
  /** Also holds files that are open for editing but still unchanged. Those are not written. */
  files: PreviewFile[];
  /** What the proposal does, and what to know before answering. */
  notes: string[];
  /** Why a yes would be turned down. */
  refusal: string | null;
  /** What a yes has to confirm. */
  hazards: Hazard[];
  outcome: Outcome | null;
}

export interface DecisionItem {
  reviewId: number;
  agentId: string;
  name: string;
  host: HostId;
  verdict: Verdict;
  /** Such as "Merge scout into explorer". */
  title: string;
  action: Action;
}

export interface Receipt {
  action: Exclude<Action, "pending">;
  at: number;
  change: ChangeSummary | null;
  /** From the scan after the change. */
  outcome: Outcome | null;
  /** Such as another agent whose review this change made stale. */
  notes: string[];
}

export interface DecisionView extends DecisionItem {
  /** Paths here and in `impact` are for display. */
  path: string;
  nos: { question: QuestionId; evidence: string }[];
  challenges: Challenge[];
  reason: string;
  /** For a removal: the merge target, the absorber or whatever the reviewer named. */
  coveredBy: string | null;
  /** That an upstream copy will differ, or that the agent has changed since it was judged. */
  warnings: string[];
  /** Null unless the verdict removes the agent. */
  impact: ShownReference[] | null;
  /** What was searched to find it. */
  search: SearchView | null;
  draft: Draft;
  options: DecisionOption[];
  /** An open decision has a preview, and a settled one a receipt. */
  preview: Preview | null;
  receipt: Receipt | null;
}

export interface Settled {
  /** Null where no file was touched. */
  changeId: number | null;
  /** Ledgers that could not be written, and files that were left alone. */
  problems: Problem[];
}
