import type { Fix, Report } from "@/lib/model/agents/finding";
import { memoize } from "@/lib/model/base/collections";
import { MAX_REPORTS, quoted } from "@/lib/rules/define";
import { MAIN_SESSION_TOOLS, REMOVED_TOOLS, TOOLS, TOOLS_OFF_BY_DEFAULT } from "../catalog/catalog";
import type { AgentSubject } from "../loading/subject";
import { cutFor, locateNames, type NameSpan } from "../parsing/tool-spans";
import { baseNameOf, isDeadMcpPattern, isRecognised, namesOf } from "../parsing/tools";
import { atOffset, entryOf, replacing } from "./checks";
import { respelled } from "./nearest";

/** One name in `tools` or `disallowedTools`, with the edits that can be made to it. */
export interface ListedName {
  name: string;
  base: string;
  list: ListKey;
  start: number;
  renamed(to: string): Fix | undefined;
  removed(): Fix | undefined;
}

export type Fault = Pick<Report, "message" | "fix" | "severity">;
type ListKey = "tools" | "disallowedTools";

/** Far more than any real list holds. */
const MAX_NAMES = 2_000;

const ORDINARY_TOOLS = new Set(
  TOOLS.filter((tool) => !MAIN_SESSION_TOOLS.includes(tool) && !TOOLS_OFF_BY_DEFAULT.includes(tool)),
);

/** Most agents only list tools that every subagent can have, and no rule need look at those one by one. */
function listsOrdinaryToolsOnly(agent: AgentSubject): boolean {
  const entry = entryOf(agent, "tools");
  const isOrdinary = (name: string): boolean => ORDINARY_TOOLS.has(name) && agent.known.names.has(name);
  return !entryOf(agent, "disallowedTools") && (!entry || namesOf(entry).every(isOrdinary));
}

const readToolLists = memoize((agent: AgentSubject): Record<ListKey, ListedName[]> => {
  if (listsOrdinaryToolsOnly(agent)) return { tools: [], disallowedTools: [] };
  function listAt(key: ListKey): ListedName[] {
    const spans = locateNames(agent.file.text, entryOf(agent, key)).slice(0, MAX_NAMES);
    return spans.map((span, index) => ({ list: key, ...listedName(agent, spans, span, index) }));
  }
  return { tools: listAt("tools"), disallowedTools: listAt("disallowedTools") };
});

/** A report for each name of a list that `findFault` objects to. */
export function reportsOnNames(
  agent: AgentSubject,
  key: ListKey,
  findFault: (listed: ListedName) => Fault | null,
): Report[] {
  const reports: Report[] = [];
  for (const listed of readToolLists(agent)[key]) {
    const fault = findFault(listed);
    if (fault) reports.push({ ...atOffset(agent, listed.start), ...fault });
    if (reports.length === MAX_REPORTS) break;
  }
  return reports;
}

function listedName(
  agent: AgentSubject,
  spans: readonly NameSpan[],
  span: NameSpan,
  index: number,
): Omit<ListedName, "list"> {
  const base = baseNameOf(span.name);
  function removed(): Fix | undefined {
    const cut = cutFor(agent.file.text, spans, index);
    return cut ? replacing(agent, `Remove ${base}`, cut, "") : undefined;
  }
  function renamed(to: string): Fix | undefined {
    if (spans.some(({ name }) => name === to)) return removed();
    const word = { start: span.start, end: span.start + base.length };
    return span.isExact ? replacing(agent, `Change ${base} to ${to}`, word, to) : undefined;
  }
  return { name: span.name, base, start: span.start, renamed, removed };
}

/** Why a name certainly stands for no tool. Null for a real tool, and for one that is merely not in the catalog. */
export function deadNameFault(agent: AgentSubject, { name, base, list, renamed, removed }: ListedName): Fault | null {
  if (isRecognised(name, agent.known)) return null;
  // The host ignores a pattern, so a name that came to life with one would stand for the whole tool.
  const isWhole = name === base;
  if (isDeadMcpPattern(name)) {
    return {
      message: `${quoted(name)} matches nothing: here a star can only follow a whole server's name, as in mcp__docs__*.`,
    };
  }
  const successor = REMOVED_TOOLS.get(base);
  if (successor === null) return { message: `${base} no longer exists. Remove it.`, fix: removed() };
  if (successor)
    return {
      message: `${base} no longer exists and grants nothing. ${successor} does its job now.`,
      // To deny the successor would take away a tool that its author did not name.
      fix: isWhole && list === "tools" ? renamed(successor) : undefined,
    };

  const meant = respelled(base, [...TOOLS, "Task"]);
  if (meant)
    return {
      message: `${quoted(base)} is no tool, since names must match exactly. Write ${meant}.`,
      fix: isWhole ? renamed(meant) : undefined,
    };
  if (name.includes("(") !== name.includes(")")) {
    return {
      message: `${quoted(name)} is half a name: in brackets, YAML splits at every comma. Put the whole name in quotes.`,
    };
  }
  return /^[[#"']|["'\]]$/.test(name)
    ? { message: `${quoted(name)} is no tool: its punctuation is read as part of the name. Mend the list.` }
    : null;
}
