import { readOutline } from "@/lib/analysis/outline";
import { type Agent, bodyTextOf, labelOf } from "@/lib/model/agents/agent";
import { groupBy } from "@/lib/model/base/collections";
import { clip, countLines, plural } from "@/lib/model/base/text";
import type { Choice } from "@/lib/model/changes/decision";

export interface CarriedSection extends Choice {
  text: string;
  /** Its lines that the target lacks, without case or punctuation. */
  news: string[];
  /** Whether it moves unless the reviewer says otherwise. */
  isUsual: boolean;
}

/** A sentence that would tell the target that it is someone else. */
const PERSONA =
  /^(?:\*\*)?(?:You(?: are|'re|’re) (?:(?:an?|the|now an?) |\*\*|[A-Z][a-z])(?:[^\n]|\n(?=[a-z]))*?(?:[.!](?:\*\*)?(?=\s|$)|$(?!\n[a-z]))|あなたは[^\n。]*です。|你是[^\n。]*。) */m;
/** A persona in a fenced block is an example, or a prompt for someone else. */
const FENCED = /^[ \t]*(`{3,}|~{3,})[\s\S]*?^[ \t]*\1/gm;
const WORD_OR_SIGN = /[\p{L}\p{N}][\p{L}\p{M}\p{N}]*|!=|(?![|~])[\p{Sm}\p{Sc}\p{So}%]/gu;
const ASKS_FOR_SOME = /\b(?:only|just|nothing but)\b/i;
const ASKS_FOR_NOTHING = /^(?:nothing|none)\b(?!.*\b(?:but|except)\b)/i;

/** The parts of the source's `body` that hold something which the target does not say. */
export function sectionsToCarry(body: string, target: Agent, carryOver: string): CarriedSection[] {
  const saidLines = listSaidLines(target);
  const saidTitles = new Set(readOutline(bodyTextOf(target)).map(({ title }) => plain(title)));
  const parts = splitIntoParts(body);
  const leftOut = PERSONA.exec(body.replace(FENCED, ""))?.[0] ?? null;
  const isNamed = (title: string | null): boolean => ` ${plain(carryOver)} `.includes(` ${plain(title ?? "opening")} `);
  const isOnlyNamed = ASKS_FOR_SOME.test(carryOver) && parts.some(({ title }) => isNamed(title));

  return parts.flatMap(({ title, text: whole }, index) => {
    const hasPersona = leftOut !== null && whole.includes(leftOut);
    const untitled = title === null ? whole.replace(/^# .*\n*/, "") : whole;
    const text = (hasPersona ? untitled.replace(leftOut, "").replace(/\n{3,}/, "\n\n") : untitled).trim();
    const news = text
      .split("\n")
      .slice(title === null ? 0 : 1)
      .map(plain)
      .filter((line) => line !== "" && !saidLines.has(line));
    if (news.length === 0) return [];

    const hints = [
      `${plural(countLines(text), "line")}, ${news.length} new`,
      title !== null && saidTitles.has(plain(title)) && `${labelOf(target)} has a section of this name`,
      hasPersona && `without “${clip(leftOut, 60)}”`,
    ];
    return {
      id: String(index),
      label: title ?? (parts.length === 1 ? "The whole body" : "The opening"),
      hint: hints.filter(Boolean).join("; "),
      text,
      news,
      // The source is about to go, so whatever is not clearly unwanted moves.
      isUsual: isNamed(title) || !(ASKS_FOR_NOTHING.test(carryOver.trim()) || isOnlyNamed),
    };
  });
}

/** Read from the target as it ends up, so that it holds for a hand edit too. */
export function describeCarried(
  source: Agent,
  offered: readonly CarriedSection[],
  before: Agent,
  after: Agent = before,
): string {
  const said = listSaidLines(after);
  const fates = groupBy(offered, ({ news }) => {
    const carried = news.filter((line) => said.has(line)).length;
    if (carried === 0) return "left";
    return carried === news.length ? "whole" : "part";
  });
  const labels = (fate: "left" | "whole" | "part"): string[] =>
    (fates.get(fate) ?? []).map(({ label }) => `“${label}”`);
  const holds = ({ grant }: Agent, tool: string): boolean => grant.kind === "all" || grant.tools.includes(tool);
  const lacking = source.grant.kind === "only" ? source.grant.tools.filter((tool) => !holds(before, tool)) : [];

  const carried = [
    ...labels("whole"),
    ...labels("part").map((label) => `part of ${label}`),
    ...lacking.filter((tool) => holds(after, tool)),
  ];
  const left = [...labels("left"), ...lacking.filter((tool) => !holds(after, tool))];
  const list = (items: readonly string[]): string => clip(items.join(", "), 600);
  return [
    carried.length > 0
      ? `As applied, it carried over ${list(carried)}.`
      : "As applied, it carried over nothing word for word.",
    ...(left.length > 0 ? [`Not carried over: ${list(left)}.`] : []),
  ].join(" ");
}

function listSaidLines(agent: Agent): Set<string> {
  return new Set(bodyTextOf(agent).split("\n").map(plain));
}

/** Cut at the highest headings. A lone title at the top counts as part of the opening. */
function splitIntoParts(body: string): { title: string | null; text: string }[] {
  const outline = readOutline(body);
  const [first, ...rest] = outline;
  const hasTitle = first?.level === 1 && rest.every(({ level }) => level > 1);
  let coveredTo = 0;
  const sections = (hasTitle ? rest : outline).filter(({ line, endLine }) => {
    if (line <= coveredTo) return false;
    coveredTo = endLine;
    return true;
  });

  const lines = body.split("\n");
  const opening = lines.slice(0, (sections[0]?.line ?? lines.length + 1) - 1).join("\n");
  return [
    { title: null, text: opening.trim() },
    ...sections.map(({ title, line, endLine }) => ({ title, text: lines.slice(line - 1, endLine).join("\n") })),
  ];
}

/** Without case, markup or punctuation. Signs stay: "< 5" does not say what "> 5" does. */
function plain(text: string): string {
  return (
    text
      .replace(/^[\s>]*(?:\+ )?/, "")
      .toLowerCase()
      .match(WORD_OR_SIGN) ?? []
  ).join(" ");
}
