import { openDatabase } from "@/db/open";
import type { Environment } from "@/lib/model/scanning/disk";
import { createScanner } from "@/lib/scan/scanner";
import { correctStoredUsage } from "@/lib/usage/correct";
import type { Workspace, WorkspaceOptions } from "./context";
import { chooseDataDir } from "./data-dir";

export function openWorkspace(options: WorkspaceOptions, environment: Environment): Workspace {
  // First, so that a wrong folder creates no database.
  const scanner = createScanner(options, environment);
  const dataDir = chooseDataDir(options.dataDir, environment);
  const { db, close } = openDatabase(dataDir);
  correctStoredUsage(db);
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
