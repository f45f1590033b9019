import { listYamlComments } from "@/lib/documents/yaml-comments";
import type { Entry } from "./frontmatter";
import { detectListForm, namesOf } from "./tools";

/** A name in a list, and where it is written. Quotes of its own are not part of the span. */
export interface NameSpan {
  name: string;
  start: number;
  end: number;
  /** False where the name is not written out, as behind an alias. The span is then the key's. */
  isExact: boolean;
}

export function locateNames(text: string, entry: Entry | undefined): NameSpan[] {
  if (!entry) return [];
  const whole = text.slice(entry.start, entry.end);
  // A comment may name a tool too.
  const written = listYamlComments(whole, entry.value).reduce(
    (rest, comment) => rest.replace(comment, " ".repeat(comment.length)),
    whole,
  );
  let from = written.indexOf(":") + 1;
  return namesOf(entry).map((name) => {
    const at = written.indexOf(name, from);
    if (at === -1) return { name, start: entry.start, end: entry.start, isExact: false };
    from = at + name.length;
    return { name, start: entry.start + at, end: entry.start + from, isExact: true };
  });
}

/** What to cut so that a name leaves its list with one separator. Null if no other name would be left, or a comment would go. */
export function cutFor(text: string, spans: readonly NameSpan[], index: number): { start: number; end: number } | null {
  const [previous, span, next] = [spans[index - 1], spans[index], spans[index + 1]];
  if (!span?.isExact) return null;
  const lineStart = text.lastIndexOf("\n", span.start);
  const lineEnd = text.indexOf("\n", span.end);
  const isOwnLine =
    /^\s*- +["']?$/.test(text.slice(lineStart, span.start)) && /^["']?\s*(#.*)?$/.test(text.slice(span.end, lineEnd));
  if (isOwnLine && spans.length > 1) return { start: lineStart, end: lineEnd };

  const own = withQuotes(text, span);
  const cuts = [
    previous?.isExact && { start: withQuotes(text, previous).end, end: own.end },
    next?.isExact && { start: own.start, end: withQuotes(text, next).start },
  ];
  return cuts.find((cut) => cut && !text.slice(cut.start, cut.end).includes("#")) || null;
}

function withQuotes(text: string, { start, end }: NameSpan): { start: number; end: number } {
  const isQuoted = /["']/.test(text[start - 1] ?? "") && text[start - 1] === text[end];
  return isQuoted ? { start: start - 1, end: end + 1 } : { start, end };
}

/** What to insert, and where, to lengthen a list in the form that it is written in. Null if it has no last name. */
export function additionFor(text: string, entry: Entry, names: readonly string[]): { at: number; text: string } | null {
  const last = locateNames(text, entry).at(-1);
  if (!last?.isExact) return null;
  const form = detectListForm(entry);
  if (form === "bare-csv") return { at: last.end, text: names.map((name) => `, ${name}`).join("") };

  const quote = /["']/.exec(text[last.end] ?? "")?.[0] ?? "";
  const items = names.map((name) =>
    quote === "" && /[^\w-]/.test(name) ? JSON.stringify(name) : quote + name + quote,
  );
  if (form === "json-list") return { at: last.end + quote.length, text: items.map((item) => `, ${item}`).join("") };
  const bullet = /^[ \t]*- +/.exec(text.slice(text.lastIndexOf("\n", last.start) + 1, last.start))?.[0] ?? "  - ";
  return { at: entry.end, text: items.map((item) => `\n${bullet}${item}`).join("") };
}
