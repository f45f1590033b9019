import { type Db, underLock } from "@/db/client";
import { assertOnDisk } from "@/db/on-disk";
import {
  isStocktakeError,
  messageOf,
  type Problem,
  refusal,
  StocktakeError,
  systemCodeOf,
} from "@/lib/model/base/errors";
import { findMissingFolders, sameContent, stateAt } from "./file-state";
import type { Step } from "./plan";
import {
  type Change,
  closeChange,
  findUndo,
  insertChange,
  type NewChange,
  pendingChanges,
  requireChange,
  storedSteps,
} from "./store";
import { planUndo } from "./undo";
import { adviceOn, clearTemporary, editedMeanwhile, removeEmptyFolders, writeState } from "./write";

/** Runs once the files are in place, in the transaction that marks the change applied. */
export type OnApplied = (tx: Db, change: Change) => void;

/** `underLock` for what must be kept. It refuses where the database is gone from the disk, or the disk is full. */
export function beforeWriting<Result>(db: Db, work: (tx: Db) => Result): Result {
  try {
    return underLock(db, (tx) => {
      assertOnDisk(tx);
      return work(tx);
    });
  } catch (cause) {
    if (!/^SQLITE_(FULL|IOERR)/.test(systemCodeOf(cause) ?? "")) throw cause;
    const message = `The database could not be written, so nothing was changed. ${adviceOn(cause)}`;
    throw new StocktakeError("write-failed", message, { cause });
  }
}

/** Stores both sides of every file as a pending change. Call it under the lock, and commit before `applyRecorded`. */
export function recordChange(tx: Db, change: NewChange): number {
  const touched = new Set(change.steps.map((step) => step.realPath));
  const blocker = pendingChanges(tx).find(({ id }) => storedSteps(tx, id).some((step) => touched.has(step.realPath)));
  if (blocker) throw interrupted(blocker);
  return insertChange(tx, change);
}

export function assertNotInterrupted(db: Db, reviewId: number): void {
  const pending = pendingChanges(db).find((change) => change.reviewId === reviewId);
  if (pending) throw interrupted(pending);
}

function interrupted({ title }: Change): StocktakeError {
  return refusal(`The change “${title}” is not complete. Finish it or roll it back in the dashboard first.`);
}

/** Records the inverse of a change. Asked twice, it gives the same one. */
export function recordUndo(tx: Db, id: number, now: number): number {
  const earlier = findUndo(tx, id);
  if (earlier) return earlier.id;
  const change = requireChange(tx, id);
  const steps = undoSteps(tx, change);
  return recordChange(tx, { title: `Undo: ${change.title}`, steps, now, reviewId: change.reviewId, undoes: change });
}

/** Throws where the change cannot be taken back. */
export function undoSteps(db: Db, change: Change): Step[] {
  if (change.status === "pending") throw interrupted(change);
  if (change.status === "rolled-back" || change.undoes !== null)
    throw refusal(`“${change.title}” left nothing to undo.`);
  return planUndo(db, change);
}

/** Carries out a change that was just recorded. If that fails, it takes back what it had written. */
export function applyRecorded(db: Db, id: number, onApplied?: OnApplied): void {
  try {
    finish(db, id, onApplied);
  } catch (cause) {
    const aftermath = tryRollBack(db, id)
      ? "Nothing was changed."
      : "The change is half done: finish it or roll it back in the dashboard.";
    const code = isStocktakeError(cause) ? cause.code : "write-failed";
    throw new StocktakeError(code, `${messageOf(cause)} ${aftermath}`, { cause });
  }
}

function tryRollBack(db: Db, id: number): boolean {
  try {
    rollBack(db, id);
    return true;
  } catch {
    return false;
  }
}

/** Brings every file to its after state, wherever an earlier attempt stopped. */
export function finish(db: Db, id: number, onApplied?: OnApplied): void {
  underLock(db, (tx) => {
    assertOnDisk(tx);
    const change = requireChange(tx, id);
    if (change.status === "applied") return;
    if (change.status === "rolled-back") throw new StocktakeError("stale", `“${change.title}” was rolled back.`);

    const steps = storedSteps(tx, id);
    const moved = steps.find((step) => hasLostFolder(step, change));
    if (moved) throw refusal(`The folder of ${moved.path} was moved or removed. Put it back, or roll the change back.`);
    const edited = steps.find((step) => checkProgress(step) === "other");
    if (edited) throw editedMeanwhile(edited.path);
    take(steps, change, change.emptiedFolders);
    closeChange(tx, id, "applied");
    onApplied?.(tx, change);
  });
}

/** Brings every file back to its before state. One that someone has edited since is left alone, and reported. */
export function rollBack(db: Db, id: number): Problem[] {
  return underLock(db, (tx) => {
    const change = requireChange(tx, id);
    if (change.status === "rolled-back") return [];
    if (change.status === "applied")
      throw new StocktakeError("stale", `“${change.title}” has been finished meanwhile. Undo it from the history.`);

    const steps = storedSteps(tx, id);
    const edited = steps.filter((step) => hasLostFolder(step, change) || checkProgress(step) === "other");
    for (const step of edited) attempt(step.path, () => clearTemporary(step.realPath, tagOf(change)));
    const inverse = steps
      .filter((step) => !edited.includes(step))
      .map((step) => ({ ...step, before: step.after, after: step.before }));
    take(inverse, change, change.madeFolders);
    closeChange(tx, id, "rolled-back");
    const message =
      "It has been edited or moved since, and was left as it is. Its earlier text is in this change's diff.";
    return edited.map(({ path }) => ({ path, line: null, message }));
  });
}

export function checkProgress(step: Step): "before" | "after" | "other" {
  try {
    const current = stateAt(step.realPath);
    if (sameContent(current, step.after)) return "after";
    return sameContent(current, step.before) ? "before" : "other";
  } catch (error) {
    // A folder or an unreadable file stands there now.
    if (isStocktakeError(error)) return "other";
    throw error;
  }
}

/** Without its folder, a file's absence says nothing about how far the change got. */
function hasLostFolder({ realPath }: Step, { madeFolders, emptiedFolders }: Change): boolean {
  return findMissingFolders(realPath).some(
    (folder) => !madeFolders.includes(folder) && !emptiedFolders.includes(folder),
  );
}

/** New files first and removals last, so that text which moves is always in at least one place. */
function take(steps: readonly Step[], change: Change, emptiedFolders: readonly string[]): void {
  const rank = ({ before, after }: Step): number => Number(before.kind !== "absent") + Number(after.kind === "absent");
  for (const step of steps.toSorted((a, b) => rank(a) - rank(b))) {
    attempt(step.path, () => {
      clearTemporary(step.realPath, tagOf(change));
      // The lock holds back our own processes, but not the user's editor.
      const progress = checkProgress(step);
      if (progress === "other") throw editedMeanwhile(step.path);
      if (progress === "before") writeState(step.realPath, step.before, step.after, tagOf(change));
    });
  }
  attempt(emptiedFolders.join(", "), () => removeEmptyFolders(emptiedFolders));
}

function attempt(path: string, work: () => void): void {
  try {
    work();
  } catch (cause) {
    if (isStocktakeError(cause)) throw cause;
    throw new StocktakeError("write-failed", `${path} could not be written. ${adviceOn(cause)}`, { cause });
  }
}

function tagOf({ id, digest }: Change): string {
  return `${id}-${digest.slice(0, 8)}`;
}
