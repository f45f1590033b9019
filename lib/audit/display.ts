import path from "node:path";
import { displayPath } from "@/lib/model/base/paths";
import type { FileSummary } from "@/lib/model/changes/change";
import type { Outcome } from "@/lib/model/changes/decision";
import type { Workspace } from "./context";

type Viewer = Pick<Workspace, "environment">;

export function shownPath({ environment: { home } }: Viewer, file: string): string {
  return displayPath(file, home);
}

export function displayFile<File extends FileSummary>({ environment: { home } }: Viewer, file: File): File {
  return { ...file, path: displayPath(file.path, home), realPath: file.realPath && displayPath(file.realPath, home) };
}

/** A sentence with `~` for the home in each path that it holds. */
export function displayText({ environment: { home } }: Viewer, text: string): string {
  if (home === null || home.length <= 1) return text;
  return ` ${text}`.replaceAll(` ${path.join(home, path.sep)}`, ` ~${path.sep}`).slice(1);
}

export function displayOutcome(viewer: Viewer, outcome: Outcome): Outcome {
  const display = (text: string): string => displayText(viewer, text);
  return { ...outcome, cures: outcome.cures.map(display), breaks: outcome.breaks.map(display) };
}
