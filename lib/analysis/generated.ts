const HEAD_LINES = 40;
const MADE = /(?:auto-?)?generated/.source;
const SAYS_SO = new RegExp(
  `@generated|\\bauto-?generated\\b|\\b${MADE} (?:by|from|with|via|file|automatically)\\b|\\b${MADE}\\b.*\\bdo(?: not|n't) (?:edit|modify)`,
  "i",
);
const SPEAKS_OF_ITSELF = new RegExp(`^\\W*this (?:file|agent) (?:is|was) (?:automatically )?${MADE}\\b`, "i");
const KEY = /^\s*(?:generator|generated[_-]?(?:by|from))\s*[:=]|^\s*generated\s*[:=]\s*true/i;

/** The line at the top of a file by which it says that it is generated. A prompt that speaks of generated code is none. */
export function findGeneratedMark(text: string): string | null {
  const lines = text.split("\n", HEAD_LINES);
  const hasFrontmatter = lines[0]?.trim() === "---";
  // Further down, a `#` starts a heading of the prompt.
  const promptAt = lines.findIndex((line, index) =>
    hasFrontmatter ? index > 0 && line.trim() === "---" : /"""|'''/.test(line),
  );
  let isInComment = false;
  const mark = lines.find((whole, index) => {
    const line = whole.slice(0, 400);
    const isAmongFields = promptAt === -1 || index < promptAt;
    const isComment = isInComment || /^\s*<!--/.test(line) || (isAmongFields && /^\s*(#|\/\/|\/\*)/.test(line));
    isInComment = (isInComment || /^\s*<!--/.test(line)) && !whole.includes("-->");
    return (isComment && SAYS_SO.test(line)) || (isAmongFields && KEY.test(line)) || SPEAKS_OF_ITSELF.test(line);
  });
  return mark?.replace(/^[\s#/*>]+|<!--|-->/g, "").trim() ?? null;
}
