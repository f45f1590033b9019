import { setImmediate as nextTurn } from "node:timers/promises";
import { readLog } from "@/lib/hosts/claude-code/usage/log/read";
import { readTranscripts } from "@/lib/hosts/claude-code/usage/transcripts/read";
import { readOpenCode } from "@/lib/hosts/opencode/usage/read";
import type { ReadProgress } from "@/lib/model/usage";
import { BLOCK_BYTES } from "@/lib/usage/blocks";
import type { Outcome, Reading } from "@/lib/usage/reading";
import { openSource } from "@/lib/usage/store";
import type { Workspace } from "../context";
import { noteProjectAgents } from "./project-agents";
import { type SourcePlace, sourcePlacesOf } from "./sources";

type OnProgress = (progress: ReadProgress) => void;

/** The longest that reading keeps the dashboard from answering. */
const TURN_MS = 25;
const DEFAULT_CLEANUP_DAYS = 30;

const latestReads = new WeakMap<Workspace, Promise<void>>();

/** Takes in what is new in every source. A call made during another waits its turn, and then has little to do. */
export function ingestUsage(workspace: Workspace, onProgress?: OnProgress): Promise<void> {
  const start = (): Promise<void> => readSources(workspace, onProgress);
  const read = latestReads.get(workspace)?.then(start, start) ?? start();
  latestReads.set(workspace, read);
  return read;
}

async function readSources(workspace: Workspace, onProgress: OnProgress | undefined): Promise<void> {
  const progress = { bytesRead: 0, bytesTotal: 0 };
  const scratch = Buffer.allocUnsafe(BLOCK_BYTES);
  let turnEnds = performance.now() + TURN_MS;

  function expect(bytes: number): void {
    progress.bytesTotal += bytes;
  }

  async function advance(bytes: number): Promise<void> {
    progress.bytesRead += bytes;
    if (performance.now() < turnEnds) return;
    workspace.usageProgress = { ...progress };
    onProgress?.(workspace.usageProgress);
    await nextTurn();
    turnEnds = performance.now() + TURN_MS;
  }

  workspace.usageProgress = { ...progress };
  try {
    for (const place of sourcePlacesOf(workspace)) {
      const store = openSource(workspace.db, place.kind, place.path);
      const now = workspace.now();
      store.finish(await readSource(workspace, place, { store, now, scratch, expect, advance }), now);
    }
    await noteProjectAgents(workspace, () => advance(0));
  } finally {
    workspace.usageProgress = null;
  }
}

function readSource({ scan }: Workspace, { kind, path }: SourcePlace, reading: Reading): Promise<Outcome> {
  if (kind === "log") return readLog(path, reading);
  if (kind === "opencode") return readOpenCode(path, reading);
  return readTranscripts(path, scan.facts["claude-code"]?.cleanupPeriodDays ?? DEFAULT_CLEANUP_DAYS, reading);
}
