import type { Encoding } from "./disk";

/** The caller brings `isUtf8`, since the only quick one is Node's. */
export function encodingOf(bytes: Uint8Array, isUtf8: (bytes: Uint8Array) => boolean): Encoding {
  const { 0: first, 1: second, 2: third, 3: fourth } = bytes;
  // Without a mark, UTF-16 gives itself away by the zero half of each ASCII character.
  if ((first === 0xff && second === 0xfe) || (first && second === 0 && third && fourth === 0)) return "utf-16le";
  if ((first === 0xfe && second === 0xff) || (first === 0 && second && third === 0 && fourth)) return "utf-16be";
  return isUtf8(bytes) ? "utf-8" : "other";
}
