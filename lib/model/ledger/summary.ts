import { type GroupTotal, type HostId, type LoadStatus, qualifyName, type Scope } from "../agents/agent";
import { sumOf } from "../base/collections";
import { formatNumber, plural } from "../base/text";
import type { Action } from "../reviews/verdict";
import type { AssumedVersion } from "../scanning/scan";
import { type Count, describeCount, launchesOf } from "../usage";

/** Why a `changed` audit queues an agent. */
export const REVIEW_CAUSES = {
  new: "never reviewed",
  changed: "changed since its review",
  "broken-reference": "a reference broke",
  "new-finding": "a new blocking finding",
} as const;
export type ReviewCause = keyof typeof REVIEW_CAUSES;

export interface SummaryRow {
  id: string;
  name: string;
  /** Such as its bot, for a host with several listings. */
  group: string | null;
  file: string;
  host: HostId;
  hostLabel: string;
  scope: Scope;
  status: LoadStatus;
  /** Where its own host does not list the file: the other hosts that do. */
  stillListedBy: { label: string; tokens: number }[];
  descWords: number;
  bodyLines: number;
  usage90d: Count;
  verdict: string | null;
  reason: string | null;
  action: Action | null;
  needsReview: ReviewCause | null;
  /** Question 5 got a No, whatever the verdict. */
  isDissolveCandidate: boolean;
}

export interface Summary {
  totalWords: number;
  /** The parts of the total. No session pays for more than one host. */
  hosts: { host: HostId; label: string; version: number | null; words: number; groups: GroupTotal[] }[];
  /** The version that each host with several was read as, by its key in the JSON. */
  versions: Record<string, AssumedVersion | null>;
  /** Null without a ledger to compare with. */
  deltaWords: number | null;
  /** Files and folders that could not be read, or not in full. */
  unread: string[];
  rows: SummaryRow[];
  /** Where the rows and their totals are only a part of the set: which part. */
  part?: string;
}

export const SUMMARY_FORMATS = ["md", "json", "csv"] as const;
export type SummaryFormat = (typeof SUMMARY_FORMATS)[number];

export const HEADINGS = ["Agent", "Desc words", "Body lines", "Usage 90d", "Verdict", "Reason"];

/** The CSV has the Agents table's further columns, and is written by `formatAgentsCsv`. */
export function formatSummary(summary: Summary, format: "md" | "json"): string {
  return format === "md" ? formatMarkdown(summary) : JSON.stringify(summaryJson(summary), null, 2);
}

export function describeDelta(delta: number): string {
  if (delta === 0) return "the same as at the last audit";
  return `${formatNumber(Math.abs(delta))} ${delta < 0 ? "fewer" : "more"} than at the last audit`;
}

/** The JSON of the `report` command. Programs depend on it: add fields, never change one. */
export function summaryJson({
  totalWords,
  hosts,
  versions,
  deltaWords,
  unread,
  rows,
}: Summary): Record<string, unknown> {
  return {
    total_desc_words: totalWords,
    delta_desc_words: deltaWords,
    desc_words_by_dialect: Object.fromEntries(hosts.map(({ host, words }) => [host, words])),
    desc_words_by_group: Object.fromEntries(
      hosts.flatMap(({ groups }) => groups.map(({ name, words }) => [name, words])),
    ),
    ...Object.fromEntries(
      Object.entries(versions).map(([key, assumed]) => [`${key}_version`, assumed?.version ?? null]),
    ),
    unread,
    agents: rows.map((row) => ({
      name: row.name,
      desc_words: row.descWords,
      body_lines: row.bodyLines,
      usage_90d: launchesOf(row.usage90d),
      verdict: row.verdict,
      reason: row.reason,
      needs_review: row.needsReview,
      action: row.action,
      dissolve_candidate: row.isDissolveCandidate,
      id: row.id,
      file: row.file,
      dialect: row.host,
      scope: row.scope,
      status: row.status,
      group: row.group,
    })),
  };
}

/** The words of each host, or of each of its groups. */
function listParts({ hosts }: Pick<Summary, "hosts">): { name: string; words: number }[] {
  return hosts.flatMap(({ label, version, words, groups }) =>
    groups.length > 0 ? groups : [{ name: `${label}${version ? ` ${version}` : ""}`, words }],
  );
}

/** Those, in brackets, or nothing where the total speaks for itself. */
export function describeHosts(summary: Pick<Summary, "hosts">): string {
  const parts = listParts(summary);
  if (parts.length < 2 && !summary.hosts[0]?.version) return "";
  return ` (${parts.map(({ name, words }) => `${name}: ${formatNumber(words)}`).join(", ")})`;
}

/** With several listings there is no one total, since no session pays for two. */
export function describeWords(summary: Pick<Summary, "hosts" | "totalWords">): string {
  const { hosts, totalWords } = summary;
  if (listParts(summary).length < 2) return `${plural(totalWords, "description word")} in all${describeHosts(summary)}`;
  return `Description words${hosts.length > 1 ? " by host" : ""}${describeHosts(summary)}`;
}

function formatMarkdown(summary: Summary): string {
  const { totalWords, deltaWords, unread, rows } = summary;
  const line = (cells: string[]): string => `| ${cells.join(" | ")} |`;
  const table = [
    line(HEADINGS),
    line(["---", "--:", "--:", "--:", "---", "---"]),
    ...rows.map((row) =>
      line(
        [
          qualifyName(row.name, row.group ?? (summary.hosts.length > 1 ? row.hostLabel : null)),
          String(row.descWords),
          String(row.bodyLines),
          usageInWords(row.usage90d),
          verdictInWords(row),
          row.reason ?? "",
        ].map(escapeMarkdown),
      ),
    ),
  ];
  const incomplete =
    unread.length > 0 ? [`Not read, so the total is incomplete: ${unread.map(escapeMarkdown).join(", ")}`] : [];
  const isShared = summary.hosts.length > 1 && sumOf(summary.hosts, ({ words }) => words) > totalWords;
  const total = `Total${summary.part ? ` of ${escapeMarkdown(summary.part)}` : ""}: ${plural(totalWords, "description word")}${escapeMarkdown(describeHosts(summary))}${deltaWords === null ? "" : `, ${describeDelta(deltaWords)}`}.${isShared ? " A file that several hosts read counts once in the total." : ""}`;
  return [table.join("\n"), ...incomplete, total].join("\n\n");
}

function usageInWords(count: Count): string {
  if (count.kind === "at-least") return String(count.launches);
  return count.coveredDays > 0 || count.seen > 0 ? `— (${describeCount(count, 90)})` : "—";
}

export function describeStillListed({ stillListedBy }: Pick<SummaryRow, "stillListedBy">): string | null {
  return stillListedBy.length > 0 ? `still listed by ${stillListedBy.map(({ label }) => label).join(" and ")}` : null;
}

function verdictInWords(row: SummaryRow): string {
  const notes = [
    row.action,
    row.isDissolveCandidate && row.verdict !== "Dissolve" && "Dissolve candidate",
    row.verdict !== null && row.needsReview !== null && `review again: ${REVIEW_CAUSES[row.needsReview]}`,
    row.status !== "active" && row.status,
    describeStillListed(row),
  ].filter(Boolean);
  return `${row.verdict ?? "Not reviewed"}${notes.length > 0 ? ` (${notes.join("; ")})` : ""}`;
}

export function escapeMarkdown(text: string): string {
  return text.replace(/\s+/g, " ").replace(/[\\`*_[\]<>|&~]/g, "\\$&");
}
