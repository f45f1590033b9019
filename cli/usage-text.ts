import type { UsageRow } from "@/lib/audit/usage/output";
import { displayPath } from "@/lib/model/base/paths";
import { clip, compareText, formatNumber, plural } from "@/lib/model/base/text";
import {
  describeCount,
  launchesOf,
  type Period,
  type Usage,
  type UsageReport,
  type UsageSource,
  WINDOWS,
} from "@/lib/model/usage";

const DASH = "–";
const NAME_LENGTH = 60;
const STATUS_LABELS = { missing: "not there", unreadable: "not read", "not-understood": "not understood" } as const;

/** What `usage` prints for a person. */
export function usageText(report: UsageReport, rows: readonly UsageRow[], home: string | null): string {
  const sorted = rows.toSorted((a, b) => b.usage.seen - a.usage.seen || compareText(a.label, b.label));
  const defined = sorted.filter((row) => row.isDefined);
  const others = sorted.filter(({ isDefined, usage }) => !isDefined && usage.lastUsed !== null);
  const refused = sorted.filter((row) => row.usage.failed > 0);

  const sections = [
    defined.length > 0 ? countsTable("Agent", defined) : ["No agent is defined here."],
    others.length > 0 ? countsTable("No definition here", others) : [],
    refused.length > 0 ? refusalsTable(refused) : [],
    report.sources.flatMap((source) => describeSource(source, home)),
    [writeFootnote(report)],
  ];
  return sections
    .filter((lines) => lines.length > 0)
    .map((lines) => lines.join("\n"))
    .join("\n\n");
}

function countsTable(heading: string, rows: readonly UsageRow[]): string[] {
  const number = (value: number | null): string => (value === null ? DASH : formatNumber(value));
  return table(
    [heading, ...WINDOWS.map((days) => `${days}d`), "Seen", "Tokens", "Last used", ""],
    rows.map(({ label, usage }) => [
      clip(label, NAME_LENGTH),
      ...WINDOWS.map((days) => number(launchesOf(usage.windows[days]))),
      number(usage.seen > 0 || isMeasuredAtAll(usage) ? usage.seen : null),
      number(usage.tokens),
      usage.lastUsed === null ? DASH : formatDate(usage.lastUsed),
      notesOn(usage),
    ]),
  );
}

function isMeasuredAtAll({ windows }: Usage): boolean {
  return windows[90].kind === "at-least" || windows[90].coveredDays > 0;
}

function notesOn({ windows, mainSessions, isNew }: Usage): string {
  const longest = windows[90];
  const notes = [
    longest.kind === "unmeasured" && (longest.seen > 0 || longest.coveredDays > 0) && describeCount(longest, 90),
    mainSessions > 0 && `main agent of ${plural(mainSessions, "session")}`,
    isNew && "new",
  ];
  return notes.filter(Boolean).join("; ");
}

function refusalsTable(rows: readonly UsageRow[]): string[] {
  return table(
    ["Refused by the host", "Attempts", ""],
    rows.map(({ label, usage, isDefined }) => [
      clip(label, NAME_LENGTH),
      formatNumber(usage.failed),
      isDefined ? "" : "no definition here",
    ]),
  );
}

/** The first and last columns hold words, and those between them figures. */
function table(headings: string[], rows: string[][]): string[] {
  const lines = [headings, ...rows];
  const widths = headings.map((_, column) =>
    lines.reduce((most, line) => Math.max(most, line[column]?.length ?? 0), 0),
  );
  const align = (cell: string, column: number): string => {
    const width = widths[column] ?? 0;
    return column === 0 || column === headings.length - 1 ? cell.padEnd(width) : cell.padStart(width);
  };
  return lines.map((line) => line.map(align).join("  ").trimEnd());
}

function describeSource(source: UsageSource, home: string | null): string[] {
  const { label, path, status, events, covers, message } = source;
  const facts = [
    status !== "ok" && STATUS_LABELS[status],
    (status === "ok" || events > 0) && `${plural(events, "event")} on record`,
    covers.length > 0 && `covers ${covers.map(describePeriod).join(" and ")}`,
  ];
  const line = `${label} ${displayPath(path, home)}: ${facts.filter(Boolean).join(", ")}`;
  return message ? [line, `  ${message}`] : [line];
}

function writeFootnote({ sources, coveredDays, advice }: UsageReport): string {
  if (sources.length === 0) return "Usage is unmeasured: this folder has no records. Name a log with --usage.";
  const note = `Counts are lower bounds; ${DASH} is unmeasured. The records cover ${coveredDays} of the last 90 days.`;
  return [note, ...advice].join("\n");
}

function describePeriod({ from, to }: Period): string {
  return `${formatDate(from)} to ${formatDate(to)}`;
}

function formatDate(at: number): string {
  return new Date(at).toISOString().slice(0, 10);
}
