const ESCAPES = new Map([
  ["n", "\n"],
  ["t", "\t"],
  ["r", "\r"],
  ['"', '"'],
  ["'", "'"],
  ["\\", "\\"],
]);

/** The value of a string literal, whose closing quote may be missing. */
export function unquote(literal: string): string {
  return literal.replace(/\\(.)|"/gs, (match: string, escaped: string | undefined) =>
    escaped === undefined ? "" : (ESCAPES.get(escaped) ?? match),
  );
}

export function quote(value: string): string {
  return `"${value.replace(/["\\]/g, "\\$&").replace(/\r\n?|\n/g, "\\n")}"`;
}
