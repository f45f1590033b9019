import { isUtf8 } from "node:buffer";
import type { Encoding } from "@/lib/model/disk";

interface Decoded {
  text: string;
  encoding: Encoding;
  hasBom: boolean;
}

export function decode(bytes: Buffer): Decoded {
  const encoding = encodingOf(bytes);
  const raw = encoding.startsWith("utf-16") ? decodeUtf16(bytes, encoding) : bytes.toString("utf8");
  const hasBom = raw.startsWith("\uFEFF");
  const text = hasBom ? raw.slice(1) : raw;
  return { text: text.includes("\r") ? text.replaceAll("\r\n", "\n") : text, encoding, hasBom };
}

function encodingOf(bytes: Buffer): Encoding {
  const { 0: first, 1: second, 2: third, 3: fourth } = bytes;
  // Without a mark, UTF-16 gives itself away by the zero half of each ASCII character.
  if ((first === 0xff && second === 0xfe) || (first && second === 0 && third && fourth === 0)) return "utf-16le";
  if ((first === 0xfe && second === 0xff) || (first === 0 && second && third === 0 && fourth)) return "utf-16be";
  return isUtf8(bytes) ? "utf-8" : "other";
}

function decodeUtf16(bytes: Buffer, encoding: Encoding): string {
  const whole = Buffer.from(bytes.subarray(0, bytes.length & ~1));
  return (encoding === "utf-16be" ? whole.swap16() : whole).toString("utf16le");
}
