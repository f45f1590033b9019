import fs from "node:fs";
import path from "node:path";
import type { Db } from "@/db/client";
import { findSettingsSyntax } from "@/lib/documents/settings-syntax";
import { refusal, type StocktakeError } from "@/lib/model/base/errors";
import {
  assertWritable,
  entryAt,
  type FileState,
  findMissingFolders,
  followLinks,
  resolveFolders,
  sameContent,
  stateAt,
} from "./file-state";
import type { Step } from "./plan";
import { type Change, earlierSteps, storedSteps } from "./store";
import { undoSettings } from "./undo-settings";

/** The steps that take an applied change back, from the bytes now on disk. None where that has been done by hand. */
export function planUndo(db: Db, change: Change): Step[] {
  const steps = storedSteps(db, change.id)
    .map((step): Step => {
      const realPath = locateToday(step);
      const today = stateAt(realPath);
      return { path: step.path, realPath, before: today, after: takeBack(db, change, step, today) };
    })
    .filter(({ before, after }) => !sameContent(before, after));
  for (const step of steps) {
    assertReachable(step, steps);
    assertWritable(step.realPath);
  }
  return steps;
}

/** A link may lead elsewhere by now, and the host follows today's. */
function locateToday(step: Step): string {
  if (step.after.kind === "absent") return resolveFolders(step.path);
  return entryAt(step.path) ? followLinks(step.path) : step.realPath;
}

function takeBack(db: Db, change: Change, step: Step, today: FileState): FileState {
  const syntax = findSettingsSyntax(step.path);
  if (sameContent(today, step.after)) return step.before;
  // A file that is not there may only have moved, with the change still in it.
  if (today.kind === "absent" && isCutOff(step.path)) throw refuseMissingFolder(step.path);
  if (sameContent(today, step.before)) return today;
  if (syntax && step.after.kind === "file" && today.kind !== "link")
    return undoSettings(syntax, step, today, earlierSteps(db, change.id, step.realPath));
  throw refusal(
    `${step.path} has changed since, and undoing would lose that. Undo the later change first, or save the earlier file from this change in History.`,
  );
}

/** Nothing loads from a folder that was renamed, or through a link that leads nowhere. */
function assertReachable({ path: file, realPath, before, after }: Step, all: readonly Step[]): void {
  if (before.kind !== "absent") return;
  if (isCutOff(file)) throw refuseMissingFolder(file);
  if (after.kind !== "link") return;
  const target = path.resolve(path.dirname(realPath), after.target);
  if (!fs.existsSync(target) && !all.some((step) => step.realPath === followLinks(target)))
    throw refusal(`${file} was a link to ${after.target}, which is no longer there. Link it to its new place by hand.`);
}

/** The file's own folder may be made again, since git drops an empty one. */
function isCutOff(file: string): boolean {
  if (entryAt(file)) return !fs.existsSync(file);
  const missing = findMissingFolders(file);
  return missing.length > 1 || !fs.existsSync(path.dirname(missing[0] ?? file));
}

export function refuseMissingFolder(file: string): StocktakeError {
  return refusal(
    `The folder of ${file} was moved or removed, or a link on the way leads nowhere. Put it back and undo again, or save the earlier file from this change in History.`,
  );
}
