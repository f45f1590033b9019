import { isUtf8 } from "node:buffer";
import type { Encoding } from "@/lib/model/scanning/disk";
import { encodingOf } from "@/lib/model/scanning/encoding";

interface Decoded {
  text: string;
  encoding: Encoding;
  hasBom: boolean;
}

export function decode(bytes: Buffer): Decoded {
  const encoding = encodingOf(bytes, isUtf8);
  const raw = encoding.startsWith("utf-16") ? decodeUtf16(bytes, encoding) : bytes.toString("utf8");
  const hasBom = raw.startsWith("\uFEFF");
  const text = hasBom ? raw.slice(1) : raw;
  return { text: text.includes("\r") ? text.replaceAll("\r\n", "\n") : text, encoding, hasBom };
}

function decodeUtf16(bytes: Buffer, encoding: Encoding): string {
  const whole = Buffer.from(bytes.subarray(0, bytes.length & ~1));
  return (encoding === "utf-16be" ? whole.swap16() : whole).toString("utf16le");
}
