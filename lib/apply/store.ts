import { and, eq, lt } from "drizzle-orm";
import type { Db } from "@/db/client";
import { changeFiles, changes } from "@/db/schema/changes";
import { unique } from "@/lib/model/base/collections";
import { StocktakeError } from "@/lib/model/base/errors";
import { ABSENT, type FileState, findMissingFolders } from "./file-state";
import { diffStep, digestSteps, type Step } from "./plan";

export type Change = typeof changes.$inferSelect;

export interface NewChange {
  title: string;
  steps: readonly Step[];
  now: number;
  reviewId?: number | null;
  undoes?: Change;
}

export function insertChange(tx: Db, { title, steps, now, reviewId, undoes }: NewChange): number {
  const written = steps.filter((step) => step.after.kind !== "absent");
  const { id } = tx
    .insert(changes)
    .values({
      title,
      status: "pending",
      reviewId,
      undoes: undoes?.id,
      digest: digestSteps(steps),
      madeFolders: unique(written.flatMap((step) => findMissingFolders(step.realPath))),
      emptiedFolders: undoes?.madeFolders ?? [],
      createdAt: now,
    })
    .returning({ id: changes.id })
    .get();
  for (const [position, step] of steps.entries()) {
    const { kind, added, removed } = diffStep(step);
    const [beforeBytes, beforeMode, beforeLink] = toColumns(step.before);
    const [afterBytes, afterMode, afterLink] = toColumns(step.after);
    const sides = { beforeBytes, beforeMode, beforeLink, afterBytes, afterMode, afterLink };
    const { path, realPath } = step;
    tx.insert(changeFiles)
      .values({ changeId: id, position, path, realPath, kind, added, removed, ...sides })
      .run();
  }
  return id;
}

export function requireChange(db: Db, id: number): Change {
  const change = db.select().from(changes).where(eq(changes.id, id)).get();
  if (!change) throw new StocktakeError("not-found", `There is no change ${id}. Reload the history.`);
  return change;
}

export function storedSteps(db: Db, changeId: number): Step[] {
  const rows = db
    .select()
    .from(changeFiles)
    .where(eq(changeFiles.changeId, changeId))
    .orderBy(changeFiles.position)
    .all();
  return rows.map(toStep);
}

/** What the changes before `changeId` wrote to one file. */
export function earlierSteps(db: Db, changeId: number, realPath: string): Step[] {
  const rows = db
    .select({ file: changeFiles })
    .from(changeFiles)
    .innerJoin(changes, eq(changes.id, changeFiles.changeId))
    .where(and(eq(changeFiles.realPath, realPath), lt(changes.id, changeId), eq(changes.status, "applied")))
    .all();
  return rows.map(({ file }) => toStep(file));
}

function toStep(row: typeof changeFiles.$inferSelect): Step {
  return {
    path: row.path,
    realPath: row.realPath,
    before: fromColumns(row.beforeBytes, row.beforeMode, row.beforeLink),
    after: fromColumns(row.afterBytes, row.afterMode, row.afterLink),
  };
}

export function pendingChanges(db: Db): Change[] {
  return db.select().from(changes).where(eq(changes.status, "pending")).all();
}

/** The change that took `id` back, or is about to. */
export function findUndo(db: Db, id: number): Change | undefined {
  const attempts = db.select().from(changes).where(eq(changes.undoes, id)).all();
  return attempts.find((attempt) => attempt.status !== "rolled-back");
}

export function closeChange(tx: Db, id: number, status: "applied" | "rolled-back"): void {
  tx.update(changes)
    .set({ status })
    .where(and(eq(changes.id, id), eq(changes.status, "pending")))
    .run();
}

function toColumns(state: FileState): [bytes: Buffer | null, mode: number | null, link: string | null] {
  if (state.kind === "file") return [state.bytes, state.mode, null];
  return [null, null, state.kind === "link" ? state.target : null];
}

function fromColumns(bytes: Buffer | null, mode: number | null, link: string | null): FileState {
  if (bytes !== null) return { kind: "file", bytes, mode };
  return link === null ? ABSENT : { kind: "link", target: link };
}
