import path from "node:path";
import { displayPath } from "@/lib/model/base/paths";
import type { FileSummary } from "@/lib/model/changes/change";
import type { Outcome } from "@/lib/model/changes/decision";
import type { Workspace } from "../context";

export function displayFile<File extends FileSummary>({ environment: { home } }: Workspace, file: File): File {
  return { ...file, path: displayPath(file.path, home), realPath: file.realPath && displayPath(file.realPath, home) };
}

/** A sentence with `~` for the home in each path that it holds. */
export function displayText({ environment: { home } }: Workspace, text: string): string {
  if (home === null || home.length <= 1) return text;
  return ` ${text}`.replaceAll(` ${path.join(home, path.sep)}`, ` ~${path.sep}`).slice(1);
}

export function displayOutcome(workspace: Workspace, outcome: Outcome): Outcome {
  const display = (text: string): string => displayText(workspace, text);
  return { ...outcome, cures: outcome.cures.map(display), breaks: outcome.breaks.map(display) };
}
