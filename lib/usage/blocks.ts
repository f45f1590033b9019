import fs from "node:fs";
import { LIMITS } from "@/lib/model/scanning/limits";

/** Small enough to stay in the processor's cache while it is searched several times. */
export const BLOCK_BYTES = 256 * 1024;

/** `end` is the offset in the file after it. */
export type Block =
  /** Whole lines, or the last line if it has no line end yet. In UTF-8, and valid until the next block. */
  | { kind: "lines" | "unfinished"; bytes: Buffer; end: number }
  /** A piece of a line that is over the limit, and the last piece. */
  | { kind: "passing" | "overlong"; end: number };

interface Encoding {
  newline: Buffer;
  toUtf8(bytes: Buffer): Buffer;
}

const fromUtf16 = (bytes: Buffer): Buffer => Buffer.from(bytes.toString("utf16le"));
const UTF8: Encoding = { newline: Buffer.of(10), toUtf8: (bytes) => bytes };
const UTF16_LE: Encoding = { newline: Buffer.of(10, 0), toUtf8: fromUtf16 };
const UTF16_BE: Encoding = {
  newline: Buffer.of(0, 10),
  toUtf8: (bytes) => fromUtf16(bytes.subarray(0, bytes.length - (bytes.length % 2)).swap16()),
};

/** Streams the bytes from `start` to `size` through `scratch`, which is set aside only for a line that outgrows it. */
export function* readBlocks(fd: number, start: number, size: number, scratch: Buffer): Generator<Block> {
  const readAt = (position: number, into: Buffer): Buffer =>
    into.subarray(0, fs.readSync(fd, into, 0, Math.min(into.length, size - position), position));
  const { newline, toUtf8 } = encodingOf(readAt(0, scratch.subarray(0, 2)));

  for (let offset = start; offset < size; ) {
    const bytes = readAt(offset, scratch);
    const whole = afterLastNewline(bytes, newline);
    if (whole > 0) {
      offset += whole;
      yield { kind: "lines", bytes: toUtf8(bytes.subarray(0, whole)), end: offset };
      continue;
    }

    // One line fills the block. Its length is found first, so that one over the limit is never held.
    let end = offset;
    let isEnded = false;
    for (let piece = bytes; piece.length > 0 && !isEnded; piece = readAt(end, scratch)) {
      const rest = afterFirstNewline(piece, newline);
      isEnded = rest > 0;
      end += rest || piece.length;
      yield { kind: "passing", end };
    }
    if (end === offset) return;
    if (end - offset > LIMITS.recordBytes + newline.length) yield { kind: "overlong", end };
    else {
      const line = readAt(offset, Buffer.allocUnsafe(end - offset));
      yield { kind: isEnded ? "lines" : "unfinished", bytes: toUtf8(line), end };
    }
    offset = end;
  }
}

/** By the byte-order mark, or by the zero byte beside the first character. */
function encodingOf([first, second]: Buffer): Encoding {
  if ((first === 0xff && second === 0xfe) || (first !== 0 && second === 0)) return UTF16_LE;
  if ((first === 0xfe && second === 0xff) || (first === 0 && second !== 0)) return UTF16_BE;
  return UTF8;
}

/** In UTF-16 a match at an odd offset straddles two other characters. Both give 0 if there is no line end. */
function afterFirstNewline(bytes: Buffer, newline: Buffer): number {
  let at = bytes.indexOf(newline);
  while (at > 0 && at % newline.length !== 0) at = bytes.indexOf(newline, at + 1);
  return at === -1 ? 0 : at + newline.length;
}

function afterLastNewline(bytes: Buffer, newline: Buffer): number {
  let at = bytes.lastIndexOf(newline);
  while (at > 0 && at % newline.length !== 0) at = bytes.lastIndexOf(newline, at - 1);
  return at === -1 ? 0 : at + newline.length;
}
