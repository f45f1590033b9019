import type { z } from "zod";
import type { Outcome, Reading, SourceStore } from "@/lib/model/scanning/host-usage";
import type { FileSummary, UsageRecord } from "@/lib/model/usage";
import { tryJson } from "./fields";
import { readFolder, type SessionFolder } from "./folder";
import { type FoundFile, follow, type LineReader, NOTHING_READ } from "./follow";
import { markFinder } from "./marks";

type Facts = Pick<UsageRecord, "name" | "at" | "tokens" | "model" | "durationMs">;

interface Opening {
  at: number | null;
  project: string | undefined;
  isChild: boolean;
}

/** One file, as a host's reader reports on it. What is added twice under one id is joined. */
export interface Session {
  file: string;
  /** A file that is never opened is not understood, and proves no coverage. Only the first call counts. */
  open(opening: Opening): void;
  isChild(): boolean;
  addRun(runId: string, facts: Facts): void;
  addRefusal(callId: string, facts: Facts): void;
  addMain(sessionId: string, facts: Facts): void;
}

/** A host's sessions, as files with a JSON object on each line. */
export interface SessionLines<Line, State> extends Pick<SessionFolder, "isWanted"> {
  passedOver?: readonly string[];
  /** Left out where the host deletes none. */
  keptDays?: number;
  /** Sessions in a form that we do not read. Nothing is covered before the last of them. */
  isUnread?(name: string): boolean;
  /** A line without any of these is not parsed. */
  marks: readonly string[];
  schema: z.ZodType<Line>;
  /** What `take` remembers from line to line. It is stored as JSON, so it must hold none of the session's text. */
  begin(): State;
  take(line: Line, state: State, session: Session): void;
}

export async function readSessionLines<Line, State>(
  root: string,
  reading: Reading,
  format: SessionLines<Line, State>,
): Promise<Outcome> {
  const { isWanted, isUnread, passedOver = [], keptDays = Number.POSITIVE_INFINITY } = format;
  let unreadUntil: number | null = null;
  const outcome = await readFolder(root, reading, {
    isWanted: (name, depth) => isWanted(name, depth) || (isUnread?.(name) ?? false),
    passedOver,
    keptDays,
    async readFile(file): Promise<FileSummary> {
      if (!isUnread?.(file.path))
        return follow(file, reading, (saved, skip) => openReader(file, format, saved, skip, reading.store));
      unreadUntil = Math.max(unreadUntil ?? 0, Math.floor(file.mtimeMs));
      await reading.advance(file.size);
      return NOTHING_READ;
    },
  });
  if (unreadUntil === null) return outcome;
  const { period, message } = outcome;
  return {
    ...outcome,
    period: period && { ...period, from: Math.min(period.to, Math.max(period.from, unreadUntil)) },
    message:
      `${message ?? ""} Compressed sessions are not read, so only the time since the last of them is covered.`.trim(),
  };
}

function openReader<Line, State>(
  file: FoundFile,
  format: SessionLines<Line, State>,
  saved: unknown,
  skip: (line: number) => void,
  store: SourceStore,
): LineReader {
  const known = (saved ?? { opening: null, own: format.begin() }) as { opening: Opening | null; own: State };
  const finders = format.marks.map((mark) => markFinder(Buffer.from(mark)));
  const add = (record: UsageRecord): void => store.add({ ...record, project: known.opening?.project });
  const session: Session = {
    file: file.path,
    open(opening): void {
      known.opening ??= opening;
    },
    isChild: () => known.opening?.isChild ?? false,
    addRun: (runId, facts) => add({ ...facts, key: `run:${runId}`, kind: "launch", runId }),
    addRefusal: (callId, facts) => add({ ...facts, key: `call:${callId}`, kind: "failed", callId }),
    addMain: (id, facts) => add({ ...facts, key: `main:${id}:${facts.name}`, kind: "main" }),
  };
  return {
    line(block, start, end, number): void {
      if (number > 1 && !finders.some((find) => find(block, start, end) !== -1)) return;
      const text = block.toString("utf8", start, end).trim();
      if (text === "") return;
      const parsed = format.schema.safeParse(tryJson(text));
      if (parsed.success) format.take(parsed.data, known.own, session);
      if (!parsed.success || (number === 1 && !known.opening)) skip(number);
    },
    checkpoint: () => structuredClone(known),
    end(): void {},
    sumUp(): ReturnType<LineReader["sumUp"]> {
      const { at = null, project, isChild } = known.opening ?? {};
      const span = at === null ? null : { from: at, to: Math.max(at, Math.floor(file.mtimeMs)) };
      return { span, project: isChild ? undefined : project };
    },
  };
}
