import { z } from "zod";
import type { Agent, LoadStatus, Scope } from "../agents/agent";
import type { Severity } from "../agents/finding";
import { clip, type LineSpan, type Passage } from "../base/text";
import type { Count } from "../usage";
import type { CopiesView, Offer } from "../views/copies";
import type { ReachView } from "../views/references";
import type { SwitchLink } from "../views/savings";
import type { QueueOrder } from "./audit";
import type { DraftingStatus, DraftView } from "./model-draft";
import type { PressureFacts } from "./pressure-test";
import type { QuestionId } from "./questions";
import type { ReasonFacts } from "./reason";
import type { Place, Review } from "./review";
import type { ReviewLimits } from "./review-rules";
import type { Action } from "./verdict";
import type { ReviewWording } from "./wording";

/** One thing to look at beside a question. */
export interface Clue {
  text: string;
  /** A "fact" informs. A "flag" is worth a look, and prefills a No. */
  weight: "fact" | "flag";
  /** It is seldom worth reading, and is shown only on request. */
  isFolded?: boolean;
  place?: Place;
  quote?: string;
  /** The words that set a detector off. */
  why?: string;
  /** The line of evidence that a No would start from, where that is not simply `text`. */
  cite?: string;
  /** That line without its advice or its quotation, for the reason. */
  states?: string;
  candidate?: Omit<Dismissal, "agentId">;
  neighbour?: Neighbour;
}

export const dismissalSchema = z.object({
  agentId: z.string(),
  kind: z.enum(["suppression", "always-never"]),
  text: z.string(),
  dismissed: z.boolean(),
});
export type Dismissal = z.infer<typeof dismissalSchema>;

export interface Neighbour {
  /** Null for a skill or a command. */
  id: string | null;
  name: string;
  description: string;
  sharedTerms: string[];
  usage: Count | null;
  editable: boolean;
}

export interface PlacedFinding extends Place {
  rule: string;
  severity: Severity;
  message: string;
}

export interface OtherReading extends Pick<Agent, "statusReason" | "listingTokens" | "grant"> {
  hostLabel: string;
  name: string;
}

export interface AgentHeading {
  otherReadings: OtherReading[];
  id: string;
  name: string;
  hostLabel: string;
  scope: Scope;
  plugin: string | null;
  group: string | null;
  path: string;
  status: LoadStatus;
  statusReason: string | null;
}

/** An agent's text, split by when the host loads it. Paths are in their display form. */
export interface SourceView {
  resident: { description: string; isListed: boolean; words: number; tokens: number; note: string | null };
  /** The lines of the first passage that `resident` stands for. */
  residentLines: LineSpan | null;
  passages: Passage[];
  bodyLines: number;
  headings: ReviewWording["headings"];
}

export interface PastVerdict {
  at: number | null;
  verdict: string;
  reason: string;
  action: Action | null;
  /** Null for one that is known from the ledger alone. */
  review: Review | null;
}

export interface ReviewView {
  agent: AgentHeading;
  sha256: string;
  source: SourceView;
  integrity: PlacedFinding[];
  /** In a file that it shares with others, outside any of them. */
  fileFindings: PlacedFinding[];
  wording: ReviewWording | undefined;
  reach: ReachView;
  clues: Record<QuestionId, Clue[]>;
  review: Review;
  revision: number;
  /** What was saved with a verdict in this audit, on this text. It holds until `review` is saved in its place. */
  inForce: Review | null;
  /** A verdict was saved in this audit, and the ledger has lost it since. */
  isDroppedFromLedger: boolean;
  /** Its open decision holds typed text, which a Keep would end. */
  hasHandEdit: boolean;
  /** Why it is up for review, where that is more than "this is a full audit". */
  queuedBecause: string | null;
  earlier: (PastVerdict & { change: { before: string; after: string } | null }) | null;
  copies: CopiesView | null;
  offer: Offer | null;
  queue: {
    position: number | null;
    length: number;
    done: number;
    previous: string | null;
    next: string | null;
    order: QueueOrder;
    /** In every session, from the agents without a verdict. */
    tokensLeft: number;
    /** At the reviewer's own pace. Null until that is known. */
    minutesLeft: number | null;
  };
  /** Its likeliest switch, which leads to the others. */
  switchLink: SwitchLink | null;
  limits: ReviewLimits;
  absorbers: string[];
  draft: DraftView | null;
  drafting: DraftingStatus;
  pressureFacts: PressureFacts;
  reasonFacts: ReasonFacts;
}

export function citeClue(clue: Clue): string {
  return clue.cite ?? (clue.place ? `Line ${clue.place.line}: ${clue.text}` : clue.text);
}

/** The line that a No starts from. */
export function prefillFromClue(clue: Clue): string {
  return clip(citeClue(clue), 400);
}

export function isOpenFlag(clue: Clue): boolean {
  return clue.weight === "flag" && !clue.candidate?.dismissed;
}
