import { sumOf } from "../base/collections";
import { formatNumber, plural } from "../base/text";
import { HEADINGS, type Summary } from "../ledger/summary";
import { launchesOf, WINDOWS, type WindowDays } from "../usage";
import { type AgentRow, type AgentsView, FLAGS } from "./agents";

type Cell = string | number | null;
type Column = [heading: string, read: (row: AgentRow) => Cell];

/** Spreadsheets and scripts go by position: add a column at the end, and move none. */
const FURTHER_COLUMNS: Column[] = [
  ["Action", (row) => row.action],
  ["Needs review", (row) => row.needsReview],
  ["Dissolve candidate", (row) => (row.isDissolveCandidate ? "yes" : null)],
  ["Host", (row) => row.host],
  ["Scope", (row) => row.scope],
  ["Plugin", (row) => row.plugin],
  ["File", (row) => row.file],
  ["Status", (row) => row.status],
  ["Tokens", (row) => row.tokens],
  ["Blocking findings", (row) => row.blocking],
  ["Warnings", (row) => row.warnings],
  ["Attention", (row) => row.flags.map((flag) => FLAGS[flag].label).join(", ")],
  ["Usage 7d", (row) => launchesOf(row.windows[7])],
  ["Usage 30d", (row) => launchesOf(row.windows[30])],
  ...WINDOWS.flatMap((days): Column[] => [
    [`Launches seen ${days}d`, (row) => countSeen(row, days)],
    [
      `Days covered ${days}d`,
      ({ windows: { [days]: count } }) => (count.kind === "at-least" ? days : count.coveredDays),
    ],
  ]),
  ["Launches per week", (row) => row.spark.map((launches) => launches ?? "?").join(" ")],
  ["Group", (row) => row.group],
];

/** The launches that the table shows for a window, wholly covered or not. Null where no record tells of it. */
export function countSeen({ windows }: AgentRow, days: WindowDays): number | null {
  const count = windows[days];
  if (count.kind === "at-least") return count.launches;
  return count.seen + count.coveredDays > 0 ? count.seen : null;
}

export function formatAgentsCsv(rows: readonly AgentRow[]): string {
  const cells = rows.map((row) => [
    row.name,
    row.descWords,
    row.bodyLines,
    launchesOf(row.usage90d),
    row.verdict,
    row.reason,
    ...FURTHER_COLUMNS.map(([, read]) => read(row)),
  ]);
  return [[...HEADINGS, ...FURTHER_COLUMNS.map(([heading]) => heading)], ...cells]
    .map((row) => row.map(quoteCell).join(","))
    .join("\n");
}

function quoteCell(value: Cell): string {
  if (typeof value !== "string") return String(value ?? "");
  // A spreadsheet runs a cell that starts like a formula.
  const inert = /^\s*[=+\-@]/.test(value) ? `'${value}` : value;
  return /[",;\r\n]/.test(inert) ? `"${inert.replaceAll('"', '""')}"` : inert;
}

/** The summary of the rows that a filter leaves, with their own totals. The last audit has no figure for a part. */
export function narrowSummary(view: AgentsView, rows: AgentRow[], filter: string): Summary {
  if (rows.length === view.rows.length) return { ...view, rows };
  return {
    ...view,
    rows,
    part: `${formatNumber(rows.length)} of ${plural(view.rows.length, "definition")} (${filter})`,
    totalWords: sumOf(rows, ({ host, listedWords }) => listedWords[host] ?? 0),
    hosts: view.hosts
      .filter(({ host }) => rows.some(({ listedWords }) => host in listedWords))
      .map((each) => ({
        ...each,
        words: sumOf(rows, ({ listedWords }) => listedWords[each.host] ?? 0),
        groups: each.groups.flatMap(({ name }) => {
          const own = rows.filter(({ group }) => group === name);
          return own.length > 0 ? { name, agents: own.length, words: sumOf(own, ({ descWords }) => descWords) } : [];
        }),
      })),
    deltaWords: null,
  };
}
