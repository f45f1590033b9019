import { plural } from "@/lib/model/base/text";
import type { WindowDays } from "@/lib/model/usage";
import { type AgentRow, FLAGS, type Flag } from "@/lib/model/views/agents";
import { countSeen } from "@/lib/model/views/agents-export";
import { type Filter, matches } from "./facets";

export interface Note {
  text: string;
  tone: "red" | "amber" | "neutral";
  flag?: Flag;
}

/** A row with what its cells show, which is also what its columns sort by. */
export interface ShownRow extends AgentRow {
  launches: number | null;
  /** The one that the filter asks for comes first, then the gravest. */
  notes: Note[];
}

/** The others need no note: blocking findings and warnings are counted, and the usage cell shows what is idle. */
const FLAG_NOTES: (Note & { flag: Flag })[] = [
  { flag: "not-loaded", tone: "red", text: "not loading" },
  { flag: "broken-reference", tone: "red", text: "broken reference" },
  { flag: "suppressing", tone: "amber", text: "may suppress" },
  { flag: "overlapping", tone: "amber", text: "overlapping" },
  { flag: "shadowed", tone: "amber", text: "shadowed" },
];

export function showRows(rows: readonly AgentRow[], filter: Filter, days: WindowDays): ShownRow[] {
  return rows
    .filter((row) => matches(row, filter))
    .map((row) => ({ ...row, launches: countSeen(row, days), notes: listNotes(row, filter) }));
}

function listNotes({ blocking, warnings, flags }: AgentRow, { show, rule }: Filter): Note[] {
  const notes = FLAG_NOTES.filter(({ flag }) => flags.includes(flag));
  const all: Note[] = [
    ...(blocking > 0 ? [{ tone: "red", text: `${blocking} blocking` } as const] : []),
    ...notes,
    ...(warnings > 0 ? [{ tone: "amber", text: plural(warnings, "warning") } as const] : []),
  ];
  // A rule can report at the level "info", which is otherwise left to the agent's page.
  if (rule && blocking + warnings === 0) all.unshift({ tone: "neutral", text: "info" });
  return all.sort((a, b) => Number(b.flag === show) - Number(a.flag === show));
}

export function weighNotes({ blocking, notes }: ShownRow): number {
  return blocking * 10_000 + notes.filter(({ tone }) => tone === "red").length * 100 + notes.length;
}

export function explainNote({ flag, text }: Note): string {
  return flag ? `${FLAGS[flag].label}. ${FLAGS[flag].hint}.` : text;
}
