import { isUtf8 } from "node:buffer";
import { lineOrigins } from "@/lib/model/changes/line-diff";
import type { Encoding } from "@/lib/model/scanning/disk";
import { encodingOf } from "@/lib/model/scanning/encoding";

const BOM = "\uFEFF";

export function charsetOf(bytes: Buffer): Encoding {
  return encodingOf(bytes, isUtf8);
}

/** As a scan reads it: no byte-order mark, and `\n` line ends. */
export function decodeText(bytes: Buffer): string {
  return decodeRawText(bytes).replaceAll("\r\n", "\n");
}

function decodeRawText(bytes: Buffer): string {
  const charset = charsetOf(bytes);
  return new TextDecoder(charset === "other" ? "utf-8" : charset).decode(bytes);
}

/** `text` as UTF-8, with the byte-order mark of `original` and each untouched line's own ending. */
export function encodeLike(original: Buffer, text: string): Buffer {
  const mark = original.toString("utf8", 0, 3) === BOM ? BOM : "";
  const raw = decodeRawText(original);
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
