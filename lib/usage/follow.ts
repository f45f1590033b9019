import fs from "node:fs";
import { crc32 } from "node:zlib";
import { formatNumber, plural } from "@/lib/model/base/text";
import type { Reading } from "@/lib/model/scanning/host-usage";
import { LIMITS } from "@/lib/model/scanning/limits";
import type { FileSummary } from "@/lib/model/usage";
import { BLOCK_BYTES, NEWLINE, readBlocks } from "./blocks";

export interface FoundFile {
  path: string;
  size: number;
  mtimeMs: number;
  /** Changes when the file does. */
  stamp: string;
  /** Goes up when a reader learns to see more, so that what it has read is read again from the top. */
  readerVersion?: number | undefined;
}

/** Makes sense of one kind of file. */
export interface LineReader {
  /** The line is `block[start..end)`, without its line end. */
  line(block: Buffer, start: number, end: number, number: number): void;
  /** Stores what the lines so far have shown, and gives what a later read needs; null in the middle of a record. */
  checkpoint(): object | null;
  end(): void;
  /** What the whole file came to. */
  sumUp(): Pick<FileSummary, "span" | "firstGarbledLine" | "project" | "endedAt" | "signsOfLife">;
}

/** `state` is an earlier checkpoint, or undefined at the top of a file. `skip` takes a line that was not understood. */
export type OpenReader = (state: unknown, skip: (line: number) => void) => LineReader;

export const NOTHING_READ: FileSummary = {
  skippedLines: 0,
  firstSkippedLine: null,
  firstOverlongLine: null,
  span: null,
};

const DIGEST_BYTES = 1024;
const CHECKPOINT_BYTES = 4 * 2 ** 20;

export function foundFile(path: string, { ino, size, mtimeMs, ctimeMs }: fs.Stats, readerVersion?: number): FoundFile {
  const stamp = `${ino}:${size}:${mtimeMs}:${ctimeMs}${readerVersion === undefined ? "" : `:${readerVersion}`}`;
  return { path, size, mtimeMs, stamp, readerVersion };
}

export function readerVersionIn(stamp: string): number {
  return Number(/^(?:[^:+]*:){4}(\d+)/.exec(stamp)?.[1] ?? 1);
}

export function unchangedSummary(file: FoundFile, { store }: Reading): FileSummary | null {
  const known = store.files.get(file.path);
  return known?.stamp === file.stamp ? known.summary : null;
}

/** Reads what was added since the last time; or all of a file that was cut short or replaced. */
export async function follow(file: FoundFile, reading: Reading, open: OpenReader): Promise<FileSummary> {
  const fd = fs.openSync(file.path, "r");
  try {
    return await readOn(fd, file, reading, open);
  } finally {
    fs.closeSync(fd);
  }
}

async function readOn(fd: number, file: FoundFile, reading: Reading, open: OpenReader): Promise<FileSummary> {
  const { path, size, stamp, readerVersion } = file;
  const { store, scratch, advance } = reading;
  const known = store.loadCursor(path);
  const isUsable = known !== null && known.readerVersion === readerVersion && known.offset < size;
  const start = isUsable && known.digest === digestBefore(fd, known.offset) ? known : null;
  const summary = { ...(start?.summary ?? NOTHING_READ) };
  const skip = (skipped: number): void => {
    summary.skippedLines++;
    summary.firstSkippedLine = Math.min(skipped, summary.firstSkippedLine ?? skipped);
  };
  const reader = open(start?.state, skip);
  let cursor = start;
  let line = start?.line ?? 0;
  let reported = 0;
  const isCheckpointDue = (offset: number): boolean =>
    size - offset < BLOCK_BYTES || offset - (cursor?.offset ?? 0) >= CHECKPOINT_BYTES;

  for (const block of readBlocks(fd, start?.offset ?? 0, size, scratch)) {
    if ("bytes" in block) line = feed(reader, block.bytes, line);
    if (block.kind === "overlong") {
      skip(++line);
      summary.firstOverlongLine ??= line;
    }
    // The cursor stays before a line or a record that is still being written, which is thus read again.
    const state = block.kind === "lines" && isCheckpointDue(block.end) ? reader.checkpoint() : null;
    if (state) {
      cursor = {
        offset: block.end,
        line,
        digest: digestBefore(fd, block.end),
        summary: { ...summary },
        readerVersion,
        state,
      };
      store.saveFile({ path, stamp: null, summary: cursor.summary, cursor });
    }
    await advance(block.end - reported);
    reported = block.end;
  }

  reader.end();
  Object.assign(summary, reader.sumUp());
  store.saveFile({ path, stamp, summary, cursor });
  return summary;
}

/** Gives the number of the block's last line. */
function feed(reader: LineReader, block: Buffer, linesBefore: number): number {
  let line = linesBefore;
  for (let start = 0; start < block.length; ) {
    const newline = block.indexOf(NEWLINE, start);
    const end = newline === -1 ? block.length : newline;
    reader.line(block, start, end, ++line);
    start = end + 1;
  }
  return line;
}

const digested = Buffer.alloc(DIGEST_BYTES);

function digestBefore(fd: number, offset: number): number {
  const length = Math.min(offset, DIGEST_BYTES);
  const read = fs.readSync(fd, digested, 0, length, offset - length);
  return crc32(digested.subarray(0, read));
}

/** `where` names the file, for a source that has several. */
export function describeSkipped(summary: FileSummary, where = ""): string | null {
  const { skippedLines, firstSkippedLine, firstOverlongLine } = summary;
  if (firstSkippedLine === null) return null;
  const skipped = `Skipped ${plural(skippedLines, "line")} that could not be understood`;
  const first = `${skippedLines === 1 ? "" : "the first is "}line ${formatNumber(firstSkippedLine)}${where}`;
  if (firstOverlongLine === null) return `${skipped}: ${first}.`;
  const limit = LIMITS.recordBytes / 2 ** 20;
  return `${skipped}: ${first}. Line ${formatNumber(firstOverlongLine)} is over the limit of ${limit} MB.`;
}
