import path from "node:path";
import envPaths from "env-paths";
import { openDatabase } from "@/db/open";
import type { Environment } from "@/lib/model/disk";
import { createScanner } from "@/lib/scan/scanner";
import type { Workspace, WorkspaceOptions } from "./context";

export function openWorkspace(options: WorkspaceOptions, environment: Environment): Workspace {
  // First, so that a wrong folder creates no database.
  const scanner = createScanner(options, environment);
  const chosen = options.dataDir ?? environment.variables.AGENT_STOCKTAKE_DATA_DIR;
  const dataDir = path.resolve(environment.cwd, chosen || envPaths("agent-stocktake", { suffix: "" }).data);
  const { db, close } = openDatabase(dataDir);
  return {
    options,
    environment,
    dataDir,
    db,
    close,
    scanner,
    scan: scanner.scan(),
    now: Date.now,
    usageProgress: null,
    ledgerProblems: [],
  };
}
