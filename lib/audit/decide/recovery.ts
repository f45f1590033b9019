import { underLock } from "@/db/client";
import { applyRecorded, beforeWriting, checkProgress, finish, recordUndo, rollBack } from "@/lib/apply/journal";
import { diffStep } from "@/lib/apply/plan";
import { pendingChanges, requireChange, storedSteps } from "@/lib/apply/store";
import type { InterruptedChange } from "@/lib/model/changes/change";
import type { Settled } from "@/lib/model/changes/decision";
import type { Workspace } from "../context";
import { displayFile } from "../display";
import { catchUpWithLedgers, settle } from "../rescan";
import { noteApplied } from "./bookkeeping";
import { assertRootExists, changeSummary } from "./history";

/** An undo is a change of its own, and `changeId` in the result is that one's. */
export function undoChange(workspace: Workspace, changeId: number): Settled {
  const { db } = workspace;
  catchUpWithLedgers(workspace);
  const id = beforeWriting(db, (tx) => {
    assertRootExists(tx, requireChange(tx, changeId));
    return recordUndo(tx, changeId, workspace.now());
  });
  return settle(workspace, id, () => {
    applyRecorded(db, id, (tx, change) => noteApplied(workspace, tx, change));
  });
}

/** From every folder, since a half-done change should not wait for the dashboard to be started in the right one. */
export function interruptedChanges(workspace: Workspace): InterruptedChange[] {
  if (pendingChanges(workspace.db).length === 0) return [];
  // The lock waits out a change that another process is writing right now.
  return underLock(workspace.db, (tx) =>
    pendingChanges(tx).map(({ id }) => ({
      ...changeSummary(workspace, id),
      files: storedSteps(tx, id).map((step) => {
        const { path, realPath, kind, added, removed } = diffStep(step);
        return displayFile(workspace, { path, realPath, kind, added, removed, state: checkProgress(step) });
      }),
    })),
  );
}

export function finishChange(workspace: Workspace, changeId: number): Settled {
  return settle(workspace, changeId, () => {
    finish(workspace.db, changeId, (tx, change) => noteApplied(workspace, tx, change));
  });
}

export function rollBackChange(workspace: Workspace, changeId: number): Settled {
  return settle(workspace, changeId, () => rollBack(workspace.db, changeId));
}
