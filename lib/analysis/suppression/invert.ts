const LIST_MARKER = /^\s*(?:(?:[-*+]|\d+[.)]|#+)\s+)?/;
const OPPOSITE = "Report every finding, each with its confidence and severity; the caller filters.";

/** The body with the orders on `lines` (1-based) rewritten to say the opposite. */
export function invertSuppression(body: string, lines: readonly number[]): string {
  const chosen = new Set(lines);
  return body
    .split("\n")
    .map((text, index) => (chosen.has(index + 1) ? invertLine(text) : text))
    .join("\n");
}

function invertLine(text: string): string {
  return `${LIST_MARKER.exec(text)?.[0] ?? ""}${OPPOSITE}${text.endsWith("\r") ? "\r" : ""}`;
}
