import fs from "node:fs";
import { getBOMEncoding, TextDecoder } from "@exodus/bytes/encoding-lite.js";
import { LIMITS } from "@/lib/model/scanning/limits";

/** Small enough to stay in the processor's cache while it is searched several times. */
export const BLOCK_BYTES = 256 * 1024;
export const NEWLINE = 10;

/** `end` is the offset in the file after it. */
export type Block =
  /** Whole lines; or what has to be read again, as a line without its end. In UTF-8, and valid until the next block. */
  | { kind: "lines" | "unfinished"; bytes: Buffer; end: number }
  /** A piece of a line that is over the limit, and the last piece. */
  | { kind: "passing" | "overlong"; end: number };

/** Streams the bytes from `start` to `size` through `scratch`, which is set aside only for a line that outgrows it. */
export function* readBlocks(fd: number, start: number, size: number, scratch: Buffer): Generator<Block> {
  const readAt = (position: number, into: Buffer): Buffer =>
    into.subarray(0, fs.readSync(fd, into, 0, Math.min(into.length, size - position), position));
  // UTF-8 is searched as bytes. A file whose first two mark it as UTF-16 is decoded whole, and has a line's limit.
  const encoding = getBOMEncoding(readAt(0, scratch.subarray(0, 2)));
  if (encoding) {
    if (size > LIMITS.recordBytes) return yield { kind: "overlong", end: size };
    const text = new TextDecoder(encoding).decode(readAt(start, Buffer.allocUnsafe(size - start)));
    return yield { kind: "unfinished", bytes: Buffer.from(text), end: size };
  }

  for (let offset = start; offset < size; ) {
    const bytes = readAt(offset, scratch);
    const whole = bytes.lastIndexOf(NEWLINE) + 1;
    if (whole > 0) {
      offset += whole;
      yield { kind: "lines", bytes: bytes.subarray(0, whole), end: offset };
      continue;
    }

    // One line fills the block. Its length is found first, so that one over the limit is never held.
    let end = offset;
    let isEnded = false;
    for (let piece = bytes; piece.length > 0 && !isEnded; piece = readAt(end, scratch)) {
      const rest = piece.indexOf(NEWLINE) + 1;
      isEnded = rest > 0;
      end += rest || piece.length;
      yield { kind: "passing", end };
    }
    if (end === offset) return;
    if (end - offset > LIMITS.recordBytes + 1) yield { kind: "overlong", end };
    else {
      const line = readAt(offset, Buffer.allocUnsafe(end - offset));
      yield { kind: isEnded ? "lines" : "unfinished", bytes: line, end };
    }
    offset = end;
  }
}
