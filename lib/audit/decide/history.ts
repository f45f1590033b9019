import { existsSync } from "node:fs";
import { basename } from "node:path";
import { desc, eq } from "drizzle-orm";
import type { Db } from "@/db/client";
import { reviews } from "@/db/schema/audits";
import { changeFiles, changes } from "@/db/schema/changes";
import { undoSteps } from "@/lib/apply/journal";
import { diffStep } from "@/lib/apply/plan";
import { type Change, findUndo, requireChange, storedSteps } from "@/lib/apply/store";
import { refuseMissingFolder } from "@/lib/apply/undo";
import { isStocktakeError, refusal, StocktakeError } from "@/lib/model/base/errors";
import type { ChangeDetail, ChangeSummary, EarlierFile, EarlierFileRequest } from "@/lib/model/changes/change";
import type { Workspace } from "../context";
import { displayFile, displayText } from "../display";
import { hideSecretsInDiff } from "../secrets";

/** Newest first, and from every folder: a removed file must be within reach wherever the dashboard is started. */
export function changeHistory(workspace: Workspace): ChangeSummary[] {
  const all = workspace.db.select().from(changes).orderBy(desc(changes.id)).all();
  return all.map((change) => summarizeChange(workspace, change));
}

export function changeSummary(workspace: Workspace, changeId: number): ChangeSummary {
  return summarizeChange(workspace, requireChange(workspace.db, changeId));
}

/** With each file's whole text on both sides, which is the way back to it when an undo is refused. */
export function changeDetail(workspace: Workspace, changeId: number): ChangeDetail {
  const change = requireChange(workspace.db, changeId);
  const summary = summarizeChange(workspace, change);
  return {
    ...summary,
    files: storedSteps(workspace.db, changeId).map((step) => displayFile(workspace, hideSecretsInDiff(diffStep(step)))),
    undoRefusal: summary.canUndo ? explainUndoRefusal(workspace, change) : null,
  };
}

/** A file's bytes from before a change, whatever has become of its folder. */
export function readEarlierFile({ db }: Workspace, { changeId, position }: EarlierFileRequest): EarlierFile {
  const step = storedSteps(db, changeId)[position];
  if (step?.before.kind === "link")
    throw refusal(`This was only a link to ${step.before.target}. The change left that file alone.`);
  if (step?.before.kind !== "file") throw new StocktakeError("not-found", "There was no file before this change.");
  return { name: basename(step.path), base64: step.before.bytes.toString("base64") };
}

/** An undo would make an audited folder that was renamed again, with its ledger, where nothing loads. */
export function assertRootExists(db: Db, { reviewId }: Change): void {
  const review = reviewId === null ? undefined : db.select().from(reviews).where(eq(reviews.id, reviewId)).get();
  if (review && !existsSync(review.root)) throw refuseMissingFolder(review.path);
}

function summarizeChange(workspace: Workspace, change: Change): ChangeSummary {
  const { id, title, status, createdAt, reviewId, undoes } = change;
  const { path, realPath, kind, added, removed } = changeFiles;
  const files = workspace.db
    .select({ path, realPath, kind, added, removed })
    .from(changeFiles)
    .where(eq(changeFiles.changeId, id))
    .orderBy(changeFiles.position)
    .all();
  const undo = findUndo(workspace.db, id);
  return {
    id,
    title,
    status,
    at: createdAt,
    reviewId,
    undoes,
    undoneBy: undo?.status === "applied" ? undo.id : null,
    canUndo: status === "applied" && undoes === null && undo === undefined,
    files: files.map((file) =>
      displayFile(workspace, { ...file, realPath: file.realPath === file.path ? null : file.realPath }),
    ),
  };
}

function explainUndoRefusal(workspace: Workspace, change: Change): string | null {
  try {
    assertRootExists(workspace.db, change);
    undoSteps(workspace.db, change);
    return null;
  } catch (error) {
    if (!isStocktakeError(error)) throw error;
    return displayText(workspace, error.message);
  }
}
