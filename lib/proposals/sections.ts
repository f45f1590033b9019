import { readOutline } from "@/lib/analysis/outline";
import { type Agent, bodyTextOf, labelOf } from "@/lib/model/agents/agent";
import { countLines, plural } from "@/lib/model/base/text";
import type { Choice } from "@/lib/model/changes/decision";

export interface CarriedSection extends Choice {
  text: string;
  /** Whether it moves unless the reviewer says otherwise. */
  isUsual: boolean;
}

const INTRODUCTION_LINES = 8;
/** A first paragraph that would tell the target that it is someone else. */
const PERSONA = /^You are [^\n]*(?:\n[^\n]+)*\n\n+/;

/** The parts of the source's body that hold something which the target does not say. */
export function sectionsToCarry(source: Agent, target: Agent, carryOver: string): CarriedSection[] {
  const targetBody = bodyTextOf(target);
  const saidLines = new Set(targetBody.split("\n").map(plain));
  const saidTitles = new Set(readOutline(targetBody).map(({ title }) => plain(title)));
  const parts = splitIntoParts(bodyTextOf(source));

  return parts.flatMap(({ title, text }, index) => {
    const lines = text.split("\n").slice(title === null ? 0 : 1);
    const news = lines.filter((line) => plain(line) !== "" && !saidLines.has(plain(line))).length;
    if (news === 0) return [];

    const isTwin = title !== null && saidTitles.has(plain(title));
    const isNamed = title !== null && ` ${plain(carryOver)} `.includes(` ${plain(title)} `);
    const hint = `${plural(countLines(text), "line")}, ${news} new${isTwin ? `; ${labelOf(target)} has a section of this name` : ""}`;
    // A short opening only says who the agent is, and the target has its own. A long one is where the content is.
    const isUsual = title === null ? parts.length === 1 || news > INTRODUCTION_LINES : isNamed || !isTwin;
    return {
      id: String(index),
      label: title ?? (parts.length === 1 ? "The whole body" : "The opening"),
      hint,
      text: title === null ? text.replace(PERSONA, "") : text,
      isUsual,
    };
  });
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

/** Without case, markup or punctuation. */
function plain(text: string): string {
  return (text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? []).join(" ");
}
