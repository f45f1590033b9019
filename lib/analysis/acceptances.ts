import { memoize } from "@/lib/model/base/collections";
import { fileLineOf, type LineSpan, type Passage } from "@/lib/model/base/text";

/** A comment by which an author accepts one rule's finding, or one kind of candidate. */
export interface Acceptance extends LineSpan {
  id: string;
  because: string;
  /** Its own line, if it has one to itself. */
  ownLine: number | null;
}

/** Ids in capitals are left to the host whose catalog they come from. */
const IN_PROSE = /<!--\s*accept\s+([a-z][\w/-]*)\s*:(.{0,1000}?)-->/g;
/** Never at the end of a line of frontmatter, where a host may take it for part of the value. */
const IN_CODE = /^\s*(?:#|\/\/)\s*accept\s+([a-z][\w/-]*)\s*:(.*)$/g;
const IS_A_REASON = /[\p{L}\p{N}]/u;

/** The author's reason, if a comment in `text` accepts one of `ids` on that line of the file. */
export function findAcceptance(text: Passage, ids: readonly string[], line: number): string | undefined {
  return listAcceptances(text).find(({ id, start, end }) => ids.includes(id) && line >= start && line <= end)?.because;
}

export const listAcceptances = memoize((passage: Passage): Acceptance[] => {
  if (!/accept\s+[a-z][\w/-]*\s*:/.test(passage.text)) return [];
  const lines = passage.text.split("\n");
  const isMarkdown = passage.path.endsWith(".md");
  const closing =
    isMarkdown && lines[0]?.trim() === "---" ? lines.findIndex((each, at) => at > 0 && each.startsWith("---")) : -1;

  const comments = lines.map((line, at) => {
    const patterns = at < closing ? [IN_CODE] : isMarkdown ? [IN_PROSE] : [IN_PROSE, IN_CODE];
    // Indented, it could be a line of the description.
    const found = at < closing && /^\s/.test(line) ? [] : patterns.flatMap((pattern) => [...line.matchAll(pattern)]);
    return { found, isBare: found.reduce((rest, [comment]) => rest.replace(comment, ""), line).trim() === "" };
  });
  // For each line, the first from there on that holds more than such comments.
  const nextText: number[] = [];
  for (let at = lines.length - 1; at >= 0; at--) nextText[at] = comments[at]?.isBare ? (nextText[at + 1] ?? at) : at;

  const toFile = (at: number): number => fileLineOf(passage, at + 1);
  return comments.flatMap(({ found, isBare }, at) =>
    found
      .filter(([, , reason = ""]) => IS_A_REASON.test(reason))
      .map(([comment, id = "", reason = ""]): Acceptance => {
        const first = nextText[at] ?? at;
        const last = comment.startsWith("<") ? first : findEndOfNested(lines, first);
        // A finding about the whole file stands on line 1, above which nothing may be written.
        const isFirstInFrontmatter = at < closing && (nextText[1] ?? 0) > at;
        return {
          id,
          because: reason.trim(),
          start: toFile(isFirstInFrontmatter ? 0 : first),
          end: toFile(last),
          ownLine: isBare && !passage.folded ? toFile(at) : null,
        };
      }),
  );
});

function findEndOfNested(lines: readonly string[], first: number): number {
  const measureIndent = (at: number): number => lines[at]?.search(/\S/) ?? 0;
  const indent = measureIndent(first);
  let last = first;
  while (measureIndent(last + 1) > indent || measureIndent(last + 1) === -1) last++;
  return last;
}
