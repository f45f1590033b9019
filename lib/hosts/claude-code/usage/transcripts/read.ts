import fs from "node:fs";
import path from "node:path";
import { sumOf } from "@/lib/model/base/collections";
import { plural } from "@/lib/model/base/text";
import { LIMITS } from "@/lib/model/scanning/limits";
import { DAY_MS, type FileSummary } from "@/lib/model/usage";
import { tryJson } from "@/lib/usage/fields";
import { describeSkipped, follow, NOTHING_READ, unchangedSummary } from "@/lib/usage/follow";
import { causeOf, isMissing, type Outcome, type Reading, unreadable } from "@/lib/usage/reading";
import { findTranscripts, type Obstacle, type TranscriptFile } from "./files";
import { transcriptReader } from "./lines";
import { metaIn } from "./record";

interface Findings {
  summaries: ReadonlyMap<string, FileSummary>;
  obstacles: readonly Obstacle[];
}

export async function readTranscripts(projects: string, keptDays: number, reading: Reading): Promise<Outcome> {
  try {
    return outcomeOf(await readAll(projects, reading), projects, keptDays, reading.now);
  } catch (error) {
    return unreadable(error);
  }
}

async function readAll(projects: string, reading: Reading): Promise<Findings> {
  const { files, obstacles } = await findTranscripts(projects, reading);
  const present = new Set(files.map((file) => file.path));
  for (const known of reading.store.files.keys()) if (!present.has(known)) reading.store.forgetFile(known);
  reading.expect(sumOf(files, (file) => (unchangedSummary(file, reading) ? 0 : file.size)));

  const summaries = new Map<string, FileSummary>();
  for (const file of files) {
    try {
      summaries.set(file.path, unchangedSummary(file, reading) ?? (await readFile(file, present, reading)));
    } catch (error) {
      if (!isMissing(error)) obstacles.push({ path: file.path, cause: causeOf(error), until: file.mtimeMs });
    }
  }
  return { summaries, obstacles };
}

async function readFile(file: TranscriptFile, present: ReadonlySet<string>, reading: Reading): Promise<FileSummary> {
  const { store } = reading;
  if (file.kind === "transcript")
    return follow(file, reading, (state, skip) => transcriptReader(file, state, skip, store.add));

  // A meta file has the resolved name but no time, which the transcript beside it gives.
  const text = file.size > LIMITS.definitionBytes ? "" : fs.readFileSync(file.path, "utf8").trim();
  const { name, callId } = metaIn(tryJson(text));
  const at = present.has(file.path.replace(/\.meta\.json$/, ".jsonl")) ? null : Math.floor(file.mtimeMs);
  if (name) store.add({ key: `run:${file.runId}`, kind: "launch", name, at, runId: file.runId, callId });
  const summary = name ? NOTHING_READ : { ...NOTHING_READ, skippedLines: 1, firstSkippedLine: 1 };
  store.saveFile({ path: file.path, stamp: file.stamp, summary, cursor: null });
  await reading.advance(file.size);
  return summary;
}

function outcomeOf({ summaries, obstacles }: Findings, projects: string, keptDays: number, now: number): Outcome {
  const all = [...summaries.values()];
  const oldest = all.reduce((least, { span }) => Math.min(least, span?.from ?? least), Number.POSITIVE_INFINITY);
  const from = obstacles.reduce((most, { until }) => Math.max(most, until), Math.max(oldest, now - keptDays * DAY_MS));

  const skippedLines = sumOf(all, (summary) => summary.skippedLines);
  const damaged = [...summaries].filter(([, summary]) => summary.skippedLines > 0);
  const [file, first] = damaged.find(([, summary]) => summary.firstOverlongLine !== null) ?? damaged[0] ?? [];
  const messages = [
    describeObstacles(obstacles, projects),
    file && first && describeSkipped({ ...first, skippedLines }, ` of ${path.relative(projects, file)}`),
  ];
  const isUnderstood = Number.isFinite(oldest) || skippedLines === 0;
  return {
    status: obstacles.length > 0 ? "unreadable" : isUnderstood ? "ok" : "not-understood",
    message: messages.filter(Boolean).join(" ") || null,
    skippedLines,
    firstSkippedLine: first?.firstSkippedLine ?? null,
    period: from < now ? { from, to: now } : null,
  };
}

function describeObstacles([first, ...others]: readonly Obstacle[], projects: string): string | null {
  if (!first) return null;
  const more = others.length > 0 ? `, nor can ${plural(others.length, "other")}` : "";
  return `${path.relative(projects, first.path)} cannot be read (${first.cause})${more}. Check the permissions.`;
}
