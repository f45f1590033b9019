import { underLock } from "@/db/client";
import { flushLedgers } from "@/lib/apply/ledger";
import type { Scan } from "@/lib/model/scanning/scan";
import type { Workspace } from "./context";
import { recordResidency } from "./residency/record";
import { adoptLedgerVerdicts } from "./review/adopt";
import { recordSnapshots } from "./snapshots";

export function rescan(workspace: Workspace): Scan {
  workspace.scan = workspace.scanner.scan();
  recordScan(workspace);
  return workspace.scan;
}

/** Takes the current scan into the database, and brings it and the ledgers level. */
export function recordScan(workspace: Workspace): void {
  workspace.ledgerProblems = flushLedgers(workspace.db);
  underLock(workspace.db, () => {
    recordSnapshots(workspace);
    recordResidency(workspace);
    adoptLedgerVerdicts(workspace);
  });
}
