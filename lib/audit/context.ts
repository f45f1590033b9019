import path from "node:path";
import type { Db } from "@/db/client";
import { PLACES } from "@/lib/hosts/hosts";
import type { Agent } from "@/lib/model/agents/agent";
import { memoize, unique } from "@/lib/model/base/collections";
import { type Problem, StocktakeError } from "@/lib/model/base/errors";
import type { Environment } from "@/lib/model/scanning/disk";
import { ownFolders } from "@/lib/model/scanning/host-profile";
import type { Scan, ScanOptions } from "@/lib/model/scanning/scan";
import type { ReadProgress } from "@/lib/model/usage";
import type { Scanner } from "@/lib/scan/scanner";

export interface WorkspaceOptions extends ScanOptions {
  dataDir?: string;
  /** One ledger for every root. */
  ledger?: string;
  usageLogs?: string[];
  isDemo?: boolean;
  /** Where the command was started, if this is another project that was opened from there. */
  openedFrom?: string;
}

/** What every use case works on. The dashboard keeps one for as long as it runs. */
export interface Workspace {
  readonly options: WorkspaceOptions;
  readonly environment: Environment;
  readonly dataDir: string;
  readonly db: Db;
  readonly scanner: Scanner;
  /** The latest scan. Only `rescan` replaces it. */
  scan: Scan;
  /** Null unless usage records are being read. */
  usageProgress: ReadProgress | null;
  /** Ledgers that could not be written at the last try. Their updates wait in the database. */
  ledgerProblems: Problem[];
  now(): number;
  close(): void;
}

/** For what keeps the database level with a scan. */
export type Records = Pick<Workspace, "db" | "scan" | "scanner" | "now">;

export const agentsById = memoize(
  (scan: Scan): ReadonlyMap<string, Agent> => new Map(scan.agents.map((agent) => [agent.id, agent])),
);

export function requireAgent(scan: Scan, id: string): Agent {
  const agent = agentsById(scan).get(id);
  if (!agent) throw new StocktakeError("not-found", "This agent is no longer there. Reload to see the current set.");
  return agent;
}

const HOST_FOLDERS = new Set(PLACES.flatMap(ownFolders));

/** A host's folder stays in view when its last agent has gone, and with it its verdicts and its history. */
export function rootsInView({ target, roots, searched }: Scan): string[] {
  const around = target.kind === "everywhere" ? searched.map((folder) => path.dirname(folder)) : [];
  const hostFolders = around.filter((folder) => HOST_FOLDERS.has(path.basename(folder)));
  return unique([target.root, ...roots.map((root) => root.path), ...hostFolders]);
}
