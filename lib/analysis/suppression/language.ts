import type { SuppressionKind } from "@/lib/model/candidates";

/** Why findings are to be held back. */
export type Ground = "confidence" | "severity" | "doubt" | "noise" | "harmless";

export type Part =
  | Ground
  /** A word for a finding. */
  | "finding"
  /** "if", "unless", "that are". */
  | "condition"
  /** What is held back is no finding: praise, a made-up number, a secret's value. */
  | "otherObject"
  /** The work goes to another agent, or lies outside the diff. */
  | "scope"
  /** The limit is on another act: fixing, approving, fetching. */
  | "otherAct"
  /** The sentence orders something else: "report everything", "never report a thing twice". */
  | "otherOrder"
  /** A word that a reviewer's prompt opens with. */
  | "review";

/** What a wording needs beside it to be an order to hold findings back. `judge.ts` has the tests. */
export type Need = "nothing" | "topic" | "criterion" | "ground" | "confidence" | "reviewer" | "context" | "title";

export interface Wording {
  pattern: RegExp;
  needs: Need;
  /** Set where the wording decides the kind. Otherwise the sentence's ground does. */
  kind?: SuppressionKind;
}

/** Wordings that share a word. The cue spares most sentences the larger patterns. */
export interface Family {
  cue: RegExp;
  /** For wordings that name no kind of their own. */
  kind?: SuppressionKind;
  wordings: Wording[];
}

export interface Language {
  id: "en" | "ja" | "zh" | "ko";
  /** Prepares text for this language's patterns, and keeps its offsets. */
  fold?: (text: string) => string;
  families: Family[];
  parts: Record<Part, RegExp>;
  /** Matches the end of the text before a clause. It is asked for by an empty group in a wording. */
  opening?: RegExp;
  /** Matches the end of the text before a wording that it turns round: "never …". */
  negatedBefore?: RegExp;
  /** The same for the start of the text after it. */
  negatedAfter?: RegExp;
}
