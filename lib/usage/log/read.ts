import { isUtf8 } from "node:buffer";
import fs from "node:fs";
import { z } from "zod";
import type { Outcome, Reading } from "@/lib/model/scanning/host-usage";
import { DAY_MS, type FileSummary, type UsageRecord } from "@/lib/model/usage";
import { failure, unreadable } from "../failures";
import { describeSkipped, type FoundFile, follow, foundFile, type LineReader, unchangedSummary } from "../follow";
import { parseLogEvent } from "./event";
import { LOCAL_KEY, prepareReplacing } from "./keys";
import { splitRecords } from "./records";

const stateSchema = z.object({
  span: z.object({ from: z.number(), to: z.number() }).nullable().default(null),
  hasLaunch: z.boolean().default(false),
  signsOfLife: z.array(z.number()).default([]),
  firstGarbledLine: z.number().optional(),
  /** How often each of the last launches has stood in the log, in case the next line is one more alike. */
  repeats: z.array(z.tuple([z.string(), z.number()])).default([]),
});

const READER_VERSION = 2;
const REPEATS_KEPT = 64;
const CURE = 'Each record needs a time in "ts" and a name in "agent".';
const ENCODINGS = "A log has to be UTF-8, or a small file of UTF-16 with a byte-order mark: save it as UTF-8.";
const NO_LAUNCH = 'It records no launch up to today, so it covers nothing. A launch has "event": "invoke".';

export async function readLog(path: string, reading: Reading): Promise<Outcome> {
  try {
    const stats = fs.statSync(path);
    // Opening a pipe would block.
    if (!stats.isFile()) return failure("unreadable", "This is not a regular file. Name the log itself.");
    const file = foundFile(path, stats, READER_VERSION);
    const known = unchangedSummary(file, reading);
    if (known) return summarise(known, file, reading.now);
    reading.expect(file.size);
    const summary = await follow(file, reading, (state, skip) => logReader(state, skip, reading));
    return summarise(summary, file, reading.now);
  } catch (error) {
    return unreadable(error);
  }
}

function summarise(summary: FileSummary, { size }: FoundFile, now: number): Outcome {
  const { span, skippedLines, firstSkippedLine, firstGarbledLine, signsOfLife = [] } = summary;
  const skipped = describeSkipped(summary);
  const messages = [
    skipped ? `${skipped} ${CURE}` : !span && size > 0 && NO_LAUNCH,
    firstGarbledLine && `Line ${firstGarbledLine} is not UTF-8, so a name in it may be misread.`,
    (firstGarbledLine || (skipped && !span)) && ENCODINGS,
  ];
  return {
    status: skipped && !span ? "not-understood" : "ok",
    message: messages.filter(Boolean).join(" ") || null,
    skippedLines,
    firstSkippedLine,
    period: span && { from: span.from, to: now, lastEventAt: span.to, signsOfLife },
  };
}

function logReader(saved: unknown, skip: (line: number) => void, { store, now }: Reading): LineReader {
  const state = stateSchema.parse(saved ?? {});
  const repeats = new Map(state.repeats);
  const recent = [...repeats.keys()];
  const signsByDay = new Map(state.signsOfLife.map((at) => [Math.floor(at / DAY_MS), at]));
  const replaceEarlierRows = prepareReplacing(store);

  /** Parallel launches within one second give lines that are alike, and each of them counts. */
  function assignKey(
    { runId, callId, kind, at, name, session }: Omit<UsageRecord, "key">,
    wallClock: number | null,
  ): string {
    if (runId) return `run:${runId}:${name}`;
    if (callId) return `call:${callId}`;
    const likeness = [wallClock === null ? at : `${LOCAL_KEY}${wallClock}`, kind, name, session].join(":");
    const count = (repeats.get(likeness) ?? 0) + 1;
    repeats.set(likeness, count);
    recent.push(likeness);
    return `${likeness}#${count}`;
  }

  function accept(record: unknown): boolean {
    const event = parseLogEvent(record);
    if (!event) return false;
    const { at, wallClock, launch } = event;
    // One line from a clock that ran ahead would keep a dead logger looking alive.
    if (at <= now + DAY_MS)
      state.span = { from: Math.min(at, state.span?.from ?? at), to: Math.max(at, state.span?.to ?? at) };
    if (launch) {
      const key = assignKey(launch, wallClock);
      store.add({ ...launch, key });
      replaceEarlierRows(key);
    } else if (!signsByDay.has(Math.floor(at / DAY_MS))) signsByDay.set(Math.floor(at / DAY_MS), at);
    state.hasLaunch ||= launch !== null;
    return true;
  }

  const records = splitRecords(accept, skip);
  return {
    line(block, start, end, number): void {
      const text = block.toString("utf8", start, end);
      if (text.includes("\uFFFD") && !isUtf8(block.subarray(start, end))) state.firstGarbledLine ??= number;
      records.line(text, number);
    },
    checkpoint(): object | null {
      if (records.isMidRecord()) return null;
      recent.splice(0, recent.length - REPEATS_KEPT);
      return {
        ...state,
        signsOfLife: [...signsByDay.values()],
        repeats: recent.map((likeness) => [likeness, repeats.get(likeness)]),
      };
    },
    end: records.end,
    // A logger that has never named a launch may be unable to, so its silence proves nothing.
    sumUp: () => ({
      span: state.hasLaunch ? state.span : null,
      signsOfLife: [...signsByDay.values()],
      firstGarbledLine: state.firstGarbledLine,
    }),
  };
}
