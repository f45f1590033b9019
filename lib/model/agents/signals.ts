import type { Pair } from "../scanning/scan";

// Evidence shown beside the review's questions. Every `line` is 1-based within the text that was searched.

export interface DescriptionReading {
  /** The sentence that says when to use the agent, quoted. */
  when: string | null;
  whenNot: string | null;
  /** What embedded examples add to every session. */
  examples: { count: number; words: number; tokens: number };
}

export interface SplitDescription {
  slim: string;
  /** Empty if there are none. */
  examples: string;
}

export interface Section {
  line: number;
  /** The last line that is not blank, subsections included. */
  endLine: number;
  level: number;
  title: string;
}

export interface BrokenPromise {
  /** The description's own words. */
  promise: string;
  why: string;
}

export interface Procedure {
  line: number;
  endLine: number;
  steps: number;
}

export interface Emphasis {
  word: string;
  lines: number[];
}

export interface NamedCommand {
  command: string;
  /** Where it is first named. */
  line: number;
}

export interface Cluster {
  kind: "identical" | "same-job" | "related-job" | "same-wording";
  memberIds: string[];
  pairs: Pair[];
  sharedTerms: string[];
}
