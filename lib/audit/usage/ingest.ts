import { setImmediate as nextTurn } from "node:timers/promises";
import Driver from "@/db/driver";
import { groupBy } from "@/lib/model/base/collections";
import type { Reading } from "@/lib/model/scanning/host-usage";
import type { ReadProgress } from "@/lib/model/usage";
import { BLOCK_BYTES } from "@/lib/usage/blocks";
import { openSource } from "@/lib/usage/store";
import type { Workspace } from "../context";
import { noteProjectAgents } from "./project-agents";
import { loadSources } from "./records";
import { listSources } from "./sources";

type OnProgress = (progress: ReadProgress) => void;
/** Awaited between turns, for whatever should come first. */
type GiveWay = () => Promise<void>;

/** The longest that reading keeps the dashboard from answering. */
const TURN_MS = 25;
const LOCK_WAIT_MS = 100;

const openDatabase: Reading["openDatabase"] = (path) =>
  new Driver(path, { readonly: true, fileMustExist: true, timeout: LOCK_WAIT_MS });

const latestReads = new WeakMap<Workspace, Promise<void>>();

/** Takes in what is new in every source. A call made during another waits its turn, and then has little to do. */
export function ingestUsage(workspace: Workspace, onProgress?: OnProgress, giveWay?: GiveWay): Promise<void> {
  const start = (): Promise<void> => readSources(workspace, onProgress, giveWay);
  const read = latestReads.get(workspace)?.then(start, start) ?? start();
  latestReads.set(workspace, read);
  return read;
}

async function readSources(workspace: Workspace, onProgress?: OnProgress, giveWay?: GiveWay): Promise<void> {
  const { db, scanner } = workspace;
  const progress = { bytesRead: 0, bytesTotal: 0 };
  const scratch = Buffer.allocUnsafe(BLOCK_BYTES);
  const expect = (bytes: number): number => (progress.bytesTotal += bytes);
  let turnEnds = performance.now() + TURN_MS;

  async function advance(bytes: number): Promise<void> {
    progress.bytesRead += bytes;
    if (performance.now() < turnEnds) return;
    workspace.usageProgress = { ...progress };
    onProgress?.(workspace.usageProgress);
    await nextTurn();
    await giveWay?.();
    turnEnds = performance.now() + TURN_MS;
  }

  workspace.usageProgress = { ...progress };
  try {
    const sources = listSources(workspace);
    for (const { kind, path, read } of sources) {
      const store = openSource(db, kind, path);
      const now = workspace.now();
      store.finish(await read(path, { store, now, scratch, expect, advance, openDatabase }), now);
    }
    const own = loadSources(db, sources).filter((source) => !source.isNamed);
    for (const [host, stored] of groupBy(own, (source) => source.host)) {
      const ids = stored.map(({ id }) => id);
      await noteProjectAgents(db, host, ids, scanner.context(), () => advance(0));
    }
  } finally {
    workspace.usageProgress = null;
  }
}
