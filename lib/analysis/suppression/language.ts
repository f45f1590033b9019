import type { SuppressionKind } from "@/lib/model/agents/candidates";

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
  /** A count or a grade of findings decides an outcome here: "pass", "approve". */
  | "verdict"
  /** A word that a reviewer's prompt opens with. */
  | "review";

/** What a wording needs beside it to be an order to hold findings back. `judge.ts` has the tests. */
export type Need =
  | "nothing"
  | "topic"
  | "namedFinding"
  | "criterion"
  | "ground"
  | "groundedObject"
  | "groundedSubject"
  | "confidence"
  | "reviewer"
  | "context"
  | "occasion"
  | "title";

export interface Wording {
  pattern: RegExp;
  needs: Need;
  /** Set where the wording decides the kind. Otherwise the sentence's ground does. */
  kind?: SuppressionKind;
  /** Set where it has no verb of reporting, so that it also fits the terms of a verdict. */
  mayBeCriterion?: true;
}

/** Wordings that share a word. The cue spares most sentences the larger patterns. */
export interface Family {
  cue: RegExp;
  /** For wordings that name no kind of their own. */
  kind?: SuppressionKind;
  wordings: Wording[];
}

export interface Phrases {
  /** Matches the start of the text after a verb, as far as its object goes. */
  object: RegExp;
  /** The same, with the conditions that follow the object. */
  clause: RegExp;
  /** Matches the end of the text before a verb, as far back as its subject goes. */
  subject: RegExp;
  /** An object or subject that leaves it to the rest of the sentence to say what is meant: "it", "anything". */
  open: RegExp;
  /** From its verb on, the skipping of a piece of work: "skip the build", "skip planning for small changes". */
  step: RegExp;
  /** An object that no filter would drop: "critical issues". */
  weighty: RegExp;
}

export interface Language {
  id: "en" | "ja" | "zh" | "ko";
  /** Prepares text for this language's patterns, and keeps its offsets. */
  fold?: (text: string) => string;
  families: Family[];
  parts: Record<Part, RegExp>;
  /** Matches the end of the text before a clause. It is asked for by an empty group in a wording. */
  opening?: RegExp;
  /** For the wordings that ask what their verb acts on. */
  phrases?: Phrases;
  /** Matches the end of the text before a wording that it turns round: "never …". */
  negatedBefore?: RegExp;
  /** The same for the start of the text after it. */
  negatedAfter?: RegExp;
}
