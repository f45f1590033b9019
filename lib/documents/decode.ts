import { isUtf8 } from "node:buffer";
import { getBOMEncoding, legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import type { Encoding } from "@/lib/model/scanning/disk";

/** Without the byte-order mark, and with `\n` for `\r\n`. */
export function decodeText(bytes: Uint8Array): string {
  return legacyHookDecode(bytes).replaceAll("\r\n", "\n");
}

/** For findings and refusals. It has no say in how the bytes are decoded. */
export function nameEncoding(bytes: Uint8Array): Encoding {
  if (isUtf8(bytes)) return "utf-8";
  const marked = getBOMEncoding(bytes);
  return marked === "utf-16le" || marked === "utf-16be" ? marked : "other";
}
