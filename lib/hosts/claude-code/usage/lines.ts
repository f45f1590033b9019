import { z } from "zod";
import { isRecord } from "@/lib/model/base/json";
import type { SourceStore } from "@/lib/model/scanning/host-usage";
import { NEWLINE } from "@/lib/usage/blocks";
import { labelIn, tryJson } from "@/lib/usage/fields";
import type { FoundFile, LineReader } from "@/lib/usage/follow";
import { markFinder } from "@/lib/usage/marks";
import { parseTime } from "@/lib/usage/time";
import { meterRun, meterSchema } from "./meter";
import { asFields, callsIn, isFromDesktop, mainAgentIn, placeIn, resultsIn } from "./record";
import { findExpansion, findSkillCalls } from "./skill-record";

/**
 * Only a line that holds one of these is parsed. The closing quote would be escaped inside a prompt or a reply,
 * and a rare first letter makes the search quick.
 */
const MARKS = {
  agentTool: Buffer.from('Agent"'),
  taskTool: Buffer.from('Task"'),
  skillTool: Buffer.from('Skill"'),
  expansion: Buffer.from("<command-name>"),
  mainAgent: Buffer.from('Setting"'),
  result: Buffer.from('_use_id"'),
  tokens: Buffer.from('_tokens"'),
  time: Buffer.from('"timestamp"'),
};

const stateSchema = z.object({
  startedAt: z.number().optional(),
  endedAt: z.number().optional(),
  project: z.string().optional(),
  session: z.string().optional(),
  mainAgents: z.array(z.string()).default([]),
  /** Calls whose result has not come yet. */
  awaited: z.array(z.string()).default([]),
  awaitedSkills: z.array(z.string()).default([]),
  meter: meterSchema.optional(),
});

const AT_THE_TOP = stateSchema.parse({});

/** The project is named within this many lines of the top, if at all. */
const HEADER_LINES = 20;
const AWAITED_KEPT = 256;
/** A smaller file is read again from the top when it grows, which costs less than a cursor for each. */
const RESUMED_BYTES = 128 * 1024;
const ID_BYTES = 128;
/** The record that names a session's own agent is shorter than this. */
const SETTING_BYTES = 512;
const OPENING_BRACE = 0x7b;
const CLOSING_BRACE = 0x7d;
const CARRIAGE_RETURN = 0x0d;

/** `runId` is null for a main session. */
export function transcriptReader(
  { path, size, mtimeMs }: FoundFile,
  runId: string | null,
  saved: unknown,
  skip: (line: number) => void,
  { add, addSkillUse }: Pick<SourceStore, "add" | "addSkillUse">,
): LineReader {
  const state = saved === undefined ? { ...AT_THE_TOP } : stateSchema.parse(saved);
  const mainAgents = new Set(state.mainAgents);
  const awaited = new Set(state.awaited);
  const awaitedSkills = new Set(state.awaitedSkills);
  const meter = runId === null ? null : meterRun(state.meter);
  const findResult = markFinder(MARKS.result);
  const findAgentTool = markFinder(MARKS.agentTool);
  const findTaskTool = markFinder(MARKS.taskTool);
  const findSkillTool = markFinder(MARKS.skillTool);
  const findExpansionTag = markFinder(MARKS.expansion);
  const findTokens = markFinder(MARKS.tokens);

  function answersAwaitedCall(block: Buffer, start: number, end: number): boolean {
    for (let at = findResult(block, start, end); at !== -1; at = findResult(block, at + 1, end)) {
      const [, , id] = block.toString("utf8", at, Math.min(end, at + ID_BYTES)).split('"', 3);
      if (id !== undefined && (awaited.has(id) || awaitedSkills.has(id))) return true;
    }
    return false;
  }

  function isWorthParsing(block: Buffer, start: number, end: number, number: number): boolean {
    if (state.startedAt === undefined || (state.project === undefined && number <= HEADER_LINES)) return true;
    if (!looksWhole(block, start, end)) return true;
    if (findAgentTool(block, start, end) !== -1 || findTaskTool(block, start, end) !== -1) return true;
    if (findSkillTool(block, start, end) !== -1 || findExpansionTag(block, start, end) !== -1) return true;
    if (end - start < SETTING_BYTES && block.subarray(start, end).includes(MARKS.mainAgent)) return true;
    return awaited.size + awaitedSkills.size > 0 && answersAwaitedCall(block, start, end);
  }

  function takeLaunches(record: Record<string, unknown>): void {
    const { project, session } = placeIn(record);
    state.startedAt ??= parseTime(record.timestamp) ?? undefined;
    state.project ??= project;
    state.session ??= session;

    const mainAgent = mainAgentIn(record);
    if (mainAgent && runId === null) mainAgents.add(mainAgent);
    for (const { id, name } of callsIn(record)) {
      awaited.add(id);
      const at = parseTime(record.timestamp) ?? state.startedAt;
      add({ key: `call:${id}`, kind: "launch", name, at, project: state.project, session, callId: id });
    }
    for (const { callId, isRefusal, runId: started, resolvedName: name, model, durationMs } of resultsIn(record)) {
      if (awaited.delete(callId) && (isRefusal || started))
        add({ key: `call:${callId}`, kind: isRefusal ? "failed" : "launch", name, runId: started, model, durationMs });
    }
  }

  function takeSkillUses(record: Record<string, unknown>, line: number): void {
    const calls = findSkillCalls(record);
    const expansion = findExpansion(record);
    if (expansion || calls.length > 0) {
      const place = { at: parseTime(record.timestamp) ?? state.startedAt, project: state.project };
      // A forked session copies its parent's records, ids and all.
      if (expansion)
        addSkillUse({ key: `record:${labelIn(record.uuid) ?? `${path}:${line}`}`, ...expansion, ...place });
      for (const { id, name } of calls) {
        awaitedSkills.add(id);
        addSkillUse({ key: `call:${id}`, kind: "called", name, ...place });
      }
    }
    for (const { callId, isRefusal } of awaitedSkills.size > 0 ? resultsIn(record) : [])
      if (awaitedSkills.delete(callId) && isRefusal) addSkillUse({ key: `call:${callId}`, kind: "refused" });
  }

  /** Reads the block's last line that has a time. */
  function takeEnd(block: Buffer): void {
    const mark = block.lastIndexOf(MARKS.time);
    if (mark === -1) return;
    const end = block.indexOf(NEWLINE, mark);
    const text = block.toString("latin1", block.lastIndexOf(NEWLINE, mark) + 1, end === -1 ? undefined : end);
    const record = asFields(tryJson(text));
    state.endedAt = isFromDesktop(record) ? undefined : (parseTime(record.timestamp) ?? undefined);
  }

  return {
    line(block, start, end, number): void {
      if (!meter && end >= block.length - 1) takeEnd(block);
      const isMetered = meter !== null && (meter.isWaiting() || findTokens(block, start, end) !== -1);
      const hasMore = isWorthParsing(block, start, end, number);
      if (!isMetered && !hasMore) return;
      // Figures read the same in Latin-1, which is decoded and parsed much faster.
      const text = block.toString(hasMore ? "utf8" : "latin1", start, end).trim();
      const record = text === "" ? {} : tryJson(text);
      if (!isRecord(record)) {
        skip(number);
        return;
      }
      if (hasMore) {
        takeLaunches(record);
        takeSkillUses(record, number);
      }
      if (isMetered) meter.take(record);
    },
    checkpoint(): object | null {
      if (size < RESUMED_BYTES) return null;
      return {
        ...state,
        mainAgents: [...mainAgents],
        awaited: [...awaited].slice(-AWAITED_KEPT),
        awaitedSkills: [...awaitedSkills].slice(-AWAITED_KEPT),
        meter: meter?.checkpoint(),
      };
    },
    end(): void {
      const { project, session, startedAt: at = Math.floor(mtimeMs) } = state;
      for (const name of mainAgents) add({ key: `main:${session ?? path}:${name}`, kind: "main", name, at, project });
      if (meter) add({ key: `run:${runId}`, kind: "launch", at, project, session, runId, ...meter.sumUp() });
    },
    sumUp: () => ({
      span: state.startedAt === undefined ? null : { from: state.startedAt, to: mtimeMs },
      project: runId === null ? state.project : undefined,
      endedAt: state.endedAt,
    }),
  };
}

/** A line that fails this is parsed, to learn whether it is damaged. */
function looksWhole(block: Buffer, start: number, end: number): boolean {
  const last = block[end - 1] === CARRIAGE_RETURN ? end - 2 : end - 1;
  return block[start] === OPENING_BRACE && block[last] === CLOSING_BRACE;
}
