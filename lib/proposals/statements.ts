import { readOutline } from "@/lib/analysis/outline";
import { readLines } from "@/lib/documents/markdown";
import { classifyLine, readMarker } from "@/lib/documents/markdown-lines";

/** A line with what gives it its meaning: "Force push" under "Never" is not "Force push" under "Allowed". */
export interface Statement {
  words: string;
  /** Its headings, lead-in and parent items, the outermost first. */
  under: string[];
}

const RULE_OR_FENCE = /^\s*(?:```|~~~|[-*_|: ]*$)/;
const INTRODUCES = /(?:[:：][*_]{0,2}|^\*\*[^*]+\*\*)$/;

/** A heading is a statement itself only where nothing stands under it. */
export function listStatements(body: string): Statement[] {
  const headings = new Map(readOutline(body).map((section) => [section.line, section]));
  let titles: { level: number; words: string }[] = [];
  let label: string[] = [];
  let paragraph: string[] = [];
  let items: { indent: number; words: string }[] = [];

  return [...readLines(body)].flatMap(({ line, text, fence }) => {
    if (RULE_OR_FENCE.test(text)) return [];
    const heading = headings.get(line);
    if (heading) titles = titles.filter(({ level }) => level < heading.level);
    const above = titles.map(({ words }) => words);
    if (heading) {
      const words = plain(heading.title).toLowerCase();
      titles.push({ level: heading.level, words });
      [label, paragraph, items] = [[], [], []];
      return heading.endLine === line ? { words, under: above } : [];
    }
    if (fence) return { words: text.trim(), under: [...above, ...label, ...paragraph] };

    const words = plain(text);
    const indent = text.length - text.trimStart().length;
    const shape = classifyLine(text);
    items = items.filter((item) => item.indent < indent);
    if (shape === "item" || shape === "row" || items.length > 0) {
      const under = [...above, ...label, ...paragraph, ...items.map((item) => item.words)];
      items.push({ indent, words });
      return { words, under };
    }
    const isLabel = shape === "tag" || INTRODUCES.test(text.trim());
    const under = isLabel ? above : [...above, ...label];
    [label, paragraph] = isLabel ? [[words], []] : [label, [words]];
    return { words, under };
  });
}

/** The same for two statements that say the same. */
export function keyOf({ words, under }: Statement): string {
  return [...under, words].join("\n");
}

/** Only the bullet, spacing and a last full stop are let go. Any other sign may matter, as in "-5" and "C#". */
function plain(text: string): string {
  const marker = readMarker(text);
  const bare = /^\s*[-*+•]\s+$/.test(marker) ? text.slice(marker.length) : text;
  return bare
    .trim()
    .replace(/\s+/g, " ")
    .replace(/(?<=[\p{L}\p{N}])[.。]$/u, "");
}
