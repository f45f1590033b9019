import fs from "node:fs";
import path from "node:path";
import type { Outcome, Reading } from "@/lib/model/scanning/host-usage";
import { LIMITS } from "@/lib/model/scanning/limits";
import type { FileSummary } from "@/lib/model/usage";
import { tryJson } from "@/lib/usage/fields";
import { readFolder } from "@/lib/usage/folder";
import { type FoundFile, follow, NOTHING_READ } from "@/lib/usage/follow";
import { DEFAULT_CLEANUP_PERIOD_DAYS } from "../catalog/catalog";
import { transcriptReader } from "./lines";
import { metaIn } from "./record";

const SUBAGENT_FILE = /^agent-(.+?)\.(?:jsonl|meta\.json)$/;

export async function readTranscripts(projects: string, keptDays: number, reading: Reading): Promise<Outcome> {
  const outcome = await readFolder(projects, reading, {
    // Further down, as with a workflow's journal, a .jsonl file is no session.
    isWanted: (name, depth) => SUBAGENT_FILE.test(name) || (depth <= 1 && name.endsWith(".jsonl")),
    passedOver: ["tool-results", "memory"],
    keptDays,
    usualKeptDays: DEFAULT_CLEANUP_PERIOD_DAYS,
    readerVersion: 3,
    readFile: (file, present) => readFile(file, present, reading),
  });
  return { ...outcome, showsSkills: true };
}

async function readFile(file: FoundFile, present: ReadonlySet<string>, reading: Reading): Promise<FileSummary> {
  const { store } = reading;
  const runId = SUBAGENT_FILE.exec(path.basename(file.path))?.[1] ?? null;
  if (file.path.endsWith(".jsonl"))
    return follow(file, reading, (state, skip) => transcriptReader(file, runId, state, skip, store));

  // A meta file has the resolved name but no time, which the transcript beside it gives.
  const text = file.size > LIMITS.definitionBytes ? "" : fs.readFileSync(file.path, "utf8").trim();
  const { name, callId } = metaIn(tryJson(text));
  const at = present.has(file.path.replace(/\.meta\.json$/, ".jsonl")) ? null : Math.floor(file.mtimeMs);
  if (name) store.add({ key: `run:${runId}`, kind: "launch", name, at, runId, callId });
  const summary = name ? NOTHING_READ : { ...NOTHING_READ, skippedLines: 1, firstSkippedLine: 1 };
  store.saveFile({ path: file.path, stamp: file.stamp, summary, cursor: null });
  await reading.advance(file.size);
  return summary;
}
