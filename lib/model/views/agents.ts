import type { Summary, SummaryRow } from "../ledger/summary";
import type { Count, WindowDays } from "../usage";

/** What can need attention in an agent: a line of the Overview, and a filter of the table. */
export const FLAGS = {
  "not-loaded": { label: "Not loading", hint: "The host skips the file without a word" },
  blocking: { label: "Not working as written", hint: "Loads, with a blocking finding" },
  shadowed: { label: "Shadowed", hint: "Another file with the same name wins" },
  overlapping: { label: "Overlapping", hint: "Shares a job with another agent" },
  suppressing: { label: "May suppress findings", hint: "Has a line that holds findings back" },
  "broken-reference": { label: "Broken references", hint: "Names a file, skill or agent that is gone" },
  warned: { label: "With warnings", hint: "Has a finding that does not stop it" },
  idle: { label: "Idle", hint: "No launch in the days that the records cover" },
} as const;
export type Flag = keyof typeof FLAGS;

/** How work comes to an agent: a filter of the table. */
export const REACHES = {
  name: "Launched by name",
  description: "By its description alone",
  idle: "No launcher and no launch on record",
} as const;

export interface Share {
  label: string;
  href: string;
  words: number;
  agents: number;
}

export interface AgentRow extends SummaryRow {
  description: string;
  plugin: string | null;
  /** Those that load this file too. */
  otherHosts: [id: string, label: string][];
  /** What it adds to the total of each host that reads it. */
  listedWords: Record<string, number>;
  tokens: number;
  blocking: number;
  warnings: number;
  /** The ids of the rules that report it, at any level. */
  rules: string[];
  flags: Flag[];
  reached: (keyof typeof REACHES)[];
  windows: Record<WindowDays, Count>;
  isNew: boolean;
  /** Launches per week; null for a week that the records do not cover. */
  spark: (number | null)[];
}

export interface AgentsView extends Omit<Summary, "rows"> {
  rows: AgentRow[];
  byScope: Share[];
}
