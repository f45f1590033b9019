import { underLock } from "@/db/client";
import { beforeWriting } from "@/lib/apply/journal";
import type { Problem } from "@/lib/model/base/errors";
import type { Settled } from "@/lib/model/changes/decision";
import type { Scan } from "@/lib/model/scanning/scan";
import type { Workspace } from "./context";
import { recordResidency } from "./residency/record";
import { adoptLedgerVerdicts } from "./review/adopt";
import { followRenames } from "./review/renames";
import { recordSnapshots } from "./snapshots";
import { writeLedgers } from "./standing/standings";

export function rescan(workspace: Workspace): Scan {
  workspace.scan = workspace.scanner.scan();
  recordScan(workspace);
  return workspace.scan;
}

/** Takes the current scan into the database, and brings it and the ledgers level. */
export function recordScan(workspace: Workspace): void {
  // The agents of a host that was left out have not gone.
  const whole = { ...workspace, scan: workspace.scan.withEveryHost() };
  underLock(workspace.db, () => {
    const isNewcomer = recordSnapshots(workspace.db, whole.scan, workspace.now());
    followRenames(whole, isNewcomer);
    recordResidency(whole);
    adoptLedgerVerdicts(workspace);
  });
  writeLedgers(workspace);
}

/** Before an answer or an undo, since a pull may have brought a newer verdict after the page was drawn. */
export function catchUpWithLedgers(workspace: Workspace): void {
  beforeWriting(workspace.db, () => adoptLedgerVerdicts(workspace));
}

/** Runs `write`, and then rescans whether or not it failed. The rescan also writes the ledgers. */
export function settle(workspace: Workspace, changeId: number, write: () => Problem[] | undefined): Settled {
  let problems: Problem[];
  try {
    problems = write() ?? [];
  } finally {
    rescan(workspace);
  }
  return { changeId, problems: [...problems, ...workspace.ledgerProblems] };
}
