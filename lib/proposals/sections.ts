import { readOutline } from "@/lib/analysis/outline";
import { type Agent, bodyTextOf, labelOf } from "@/lib/model/agents/agent";
import { unique } from "@/lib/model/base/collections";
import { clip, countLines, plural } from "@/lib/model/base/text";
import type { Choice } from "@/lib/model/changes/decision";
import { takeOutPersonas } from "./personas";
import { keyOf, listStatements, type Statement } from "./statements";

/** A section or a persona of a merge's source. */
export interface Piece extends Choice {
  text: string;
  /** What it says and the target does not. */
  news: Statement[];
}

export interface Pieces {
  sections: (Piece & { title: string })[];
  personas: Piece[];
  /** Of all sections, also those that the target has. */
  titles: string[];
}

const OPENING = "opening";
const LABEL_LENGTH = 160;
const STEM_LENGTH = 4;
const ROLE_WORD = /^(?:the|agent|subagent|specialist|expert|assistant|prompt)$/;

/** The parts of the source's `body` that hold something which the target does not say. */
export function listPieces(source: Agent, body: string, target: Agent): Pieces {
  const theirs = withoutName(bodyTextOf(target), target);
  const own = withoutName(body, source);
  const { text: theirRest, personas: held } = takeOutPersonas(theirs);
  const said = new Set(listStatements(theirRest).map(keyOf));
  const outline = readOutline(theirs);
  const parts = splitIntoParts(own).map((part) => ({ ...part, ...takeOutPersonas(part.text) }));
  // A title that stays with the opening governs the sections too.
  const roof = listStatements(/^# .*/m.exec(parts[0]?.text ?? "")?.[0] ?? "").map(({ words }) => words);
  for (const title of listStatements(/^# .*/m.exec(theirs)?.[0] ?? "")) said.add(keyOf(title));

  const sections = parts.flatMap(({ title, text, personas, leadIns }, index) => {
    const above = title === null ? [] : roof;
    const isSaid = (each: Statement): boolean => said.has(keyOf({ ...each, under: [...above, ...each.under] }));
    const news = listStatements(text).filter((statement) => !isSaid(statement));
    if (news.length === 0) return [];
    const hints = [
      `${plural(countLines(text), "line")}, ${news.length} new`,
      outline.some((each) => each.title.toLowerCase() === title?.toLowerCase()) &&
        `${labelOf(target)} has a section of this name`,
      ...personas.map((persona) => `without “${clip(persona, 60)}”`),
      ...leadIns.map((persona) => `with “${clip(persona, 60)}”, which introduces other lines`),
    ];
    return {
      id: String(index),
      label: title ?? (parts.length === 1 ? "The whole body" : "The opening"),
      hint: hints.filter(Boolean).join("; "),
      title: title ?? OPENING,
      text,
      news,
    };
  });

  const personas = unique(parts.flatMap((part) => part.personas))
    .filter((text) => !held.includes(text))
    .map((text, id) => ({
      id: String(id),
      label: clip(text, LABEL_LENGTH),
      hint: null,
      text,
      news: listStatements(text),
    }));
  return { sections, personas, titles: parts.map(({ title }) => title ?? OPENING) };
}

/** The pieces as they go at the target's end. Under its last heading, such as "Never", they could change their meaning. */
export function joinPieces(pieces: readonly Piece[], target: Agent): string {
  const text = pieces.map((piece) => piece.text).join("\n\n");
  const [first, ...rest] = readOutline(bodyTextOf(target));
  if (!first || text === "") return text;
  const hasTitle = first.level === 1 && rest.every(({ level }) => level > 1);
  const levels = (hasTitle ? rest : [first, ...rest]).map(({ level }) => level);
  const top = levels.length > 0 ? Math.min(...levels) : 2;
  const opensAt = /^#{1,6}(?= )/.exec(text)?.[0].length ?? Number.POSITIVE_INFINITY;
  return opensAt <= top ? text : `${"#".repeat(top)} Further instructions\n\n${text}`;
}

/** Without a title that only names the agent. Any other title may be a rule. */
function withoutName(body: string, agent: Agent): string {
  const listWords = (text: string): string[] => text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
  const stems = listWords(labelOf(agent)).map((word) => word.slice(0, STEM_LENGTH));
  const isName = (word: string): boolean => ROLE_WORD.test(word) || stems.includes(word.slice(0, STEM_LENGTH));
  return body.replace(/^\s*# (.*)\n*/, (line, title: string) => (listWords(title).every(isName) ? "" : line));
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
