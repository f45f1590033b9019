import { groupBy } from "@/lib/model/base/collections";
import { clip, compareText } from "@/lib/model/base/text";
import { REFERENCE_KINDS, type Reference, type ReferenceKind } from "@/lib/model/scanning/graph";
import type { NameMatch } from "./name-search";
import { holdsLine } from "./resolve";
import type { Text } from "./text";

export interface Resolved extends NameMatch {
  kind: ReferenceKind;
}

const TEXT_LENGTH = 200;

const rank = ({ kind }: { kind: ReferenceKind }): number => REFERENCE_KINDS.indexOf(kind);

/** One reference for each line, of the strongest kind on it. */
export function toReferences(found: readonly Resolved[], listEntries: (text: Text) => readonly string[]): Reference[] {
  const lines = groupBy(found, ({ text, at }) => `${at.line} ${text.file.path}`);
  return Array.from(lines.values(), (onLine): Reference => {
    const { text, at, kind } = onLine.reduce((best, each) => (rank(each) < rank(best) ? each : best));
    const { path } = text.file;
    const sure = onLine.filter((each) => each.kind !== "possible");
    return {
      kind,
      source: text.source,
      path,
      line: at.line,
      text: quoteAround(text.file.text, at.start),
      listEntries: () => listEntries(text),
      fromAgent: text.agents.find((agent) => holdsLine(agent, path, at.line))?.id ?? null,
      isEditable: text.isEditable,
      spans: sure.map(({ at: { start, end, qualifier, isFile } }) => ({
        start: start - qualifier.length,
        end,
        isFile,
      })),
    };
  }).sort(compareReferences);
}

export function compareReferences(a: Reference, b: Reference): number {
  return rank(a) - rank(b) || compareText(a.path, b.path) || a.line - b.line;
}

function quoteAround(text: string, offset: number): string {
  const column = offset - text.lastIndexOf("\n", offset) - 1;
  const from = offset - (column < TEXT_LENGTH / 2 ? column : TEXT_LENGTH / 4);
  const [line = ""] = text.slice(from, from + 2 * TEXT_LENGTH).split("\n", 1);
  return (column < TEXT_LENGTH / 2 ? "" : "…") + clip(line, TEXT_LENGTH);
}
