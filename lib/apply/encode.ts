import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import { lineOrigins } from "@/lib/model/changes/line-diff";

const BOM = "\uFEFF";

/** `text` as UTF-8, with the byte-order mark of `original` and each untouched line's own ending. */
export function encodeLike(original: Buffer, text: string): Buffer {
  const mark = original.toString("utf8", 0, 3) === BOM ? BOM : "";
  const raw = legacyHookDecode(original);
  return Buffer.from(mark + (raw.includes("\r\n") ? keepLineEndings(raw, text) : text));
}

function keepLineEndings(raw: string, text: string): string {
  const endings = raw.match(/\r?\n/g) ?? [];
  const lines = text.split("\n");
  const origins = lineOrigins(raw.split(/\r?\n/), lines);
  // A new line ends like the line whose place it takes, or else like the one above it.
  const kept = new Set(origins);
  let next = 0;
  return lines
    .map((line, index) => {
      if (index === lines.length - 1) return line;
      const origin = origins[index] ?? null;
      if (origin !== null) next = origin + 1;
      else if (!kept.has(next)) next++;
      return line + (endings[Math.max(next - 1, 0)] ?? endings.at(-1));
    })
    .join("");
}
