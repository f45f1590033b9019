import type { Edit } from "../changes/edit";

export const SEVERITIES = ["blocking", "warning", "info"] as const;
export type Severity = (typeof SEVERITIES)[number];

/** In Review, "integrity" stands above the questions, and the other two under question 6. */
export type Topic = "integrity" | "currency" | "reference";

export interface Fix {
  /** An order, such as "Rename allowed-tools to tools". */
  label: string;
  edits: Edit[];
}

/** What a rule says about one place. */
export interface Report {
  path: string;
  line: number;
  column: number;
  message: string;
  /** For a rule whose weight depends on the case. `--strict` and the config override it. */
  severity?: Severity;
  /** Replaces the rule's `strictSeverity` for this case. */
  strictSeverity?: Severity;
  /** Only where it is certain. One that is costly to work out is a function, which runs when the fix is asked for. */
  fix?: Fix | (() => Fix | undefined);
  /** Left out, the finding goes to the agents whose text holds the line. */
  agentId?: string;
  /** The author's reason, from a comment that accepts this finding on purpose. */
  acceptedBecause?: string;
}

export interface Finding {
  rule: string;
  severity: Severity;
  topic: Topic;
  path: string;
  line: number;
  column: number;
  message: string;
  fix: Fix | null;
}

/** A finding that a comment in the file accepts, with the author's reason. */
export type AcceptedFinding = Finding & { because: string };

/** Files by path, laid out in a scratch folder and scanned. A test runs every example. */
export type Example = Readonly<Record<string, string>>;

export interface RuleInfo {
  id: string;
  host: string;
  /** "off" is for a rule that runs under `--strict` alone. */
  severity: Severity | "off";
  strictSeverity?: Severity;
  topic: Topic;
  /** The heading that it stands under in the reference. */
  group: string;
  summary: string;
  reason: string;
  cure: string;
  examples: { failing: Example; passing: Example };
}

/** What a host hands to its rules: a parsed file, or a set of them, with what they need to know around it. */
export interface LintSubject {
  path: string;
  /** The root whose config sets the rules' levels. */
  root: string;
}

export interface Rule<Subject extends LintSubject> extends RuleInfo {
  check(subject: Subject): Report[] | "not-applicable" | "not-checked";
  /** For the rule that judges the index of references, which spans files that are no subject. */
  checkMissingLaunch?(launch: Omit<Report, "message"> & { name: string }): Report;
}

export type Outcome = Severity | "passed" | "not-applicable" | "not-checked";

/** How every rule came out on one file, for hosts whose users expect a full report. */
export interface Checklist {
  path: string;
  checks: { rule: string; group: string; summary: string; outcome: Outcome }[];
  accepted: AcceptedFinding[];
}
