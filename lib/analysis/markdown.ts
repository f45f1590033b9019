export interface MarkdownLine {
  line: number;
  text: string;
  /** The enclosing fence's language in lower case ("" if it names none), or null outside code. */
  fence: string | null;
}

const FENCE = /^\s*(`{3,}|~{3,})\s*([\w+#-]*)/;

/** The lines of a text, each knowing whether it is code. The fences' own lines come back empty. */
export function markdownLines(markdown: string): MarkdownLine[] {
  let open: { marks: string; language: string } | null = null;
  return markdown.split(/\r?\n/).map((text, index) => {
    const line = index + 1;
    const [matched, marks, language = ""] = FENCE.exec(text) ?? [];
    // More backticks on the line make it inline code.
    if (marks === undefined || text.includes("`", matched?.length))
      return { line, text, fence: open?.language ?? null };
    if (open === null) {
      open = { marks, language: language.toLowerCase() };
      return { line, text: "", fence: open.language };
    }
    const fence = open.language;
    if (language === "" && marks.startsWith(open.marks)) open = null;
    return { line, text: "", fence };
  });
}

const HEADING = /^ {0,3}(#{1,6})[ \t]/;

export function headingOf({ text, fence }: MarkdownLine): { level: number; title: string } | null {
  const [matched, marks] = (fence === null && HEADING.exec(text)) || [];
  if (matched === undefined || marks === undefined) return null;
  const title = text
    .slice(matched.length)
    .trim()
    .replace(/[ \t]#{1,6}$/, "")
    .trimEnd();
  return title === "" ? null : { level: marks.length, title };
}
