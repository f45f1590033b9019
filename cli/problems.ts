import { describeProblem, type Problem } from "@/lib/model/base/errors";
import type { Scan } from "@/lib/model/scanning/scan";
import { createDisk } from "@/lib/scan/disk";
import { listUnreadPaths } from "@/lib/scan/unread";
import { warn } from "./terminal";

/** Names what a scan could not read, so that no total passes for complete. */
export function warnOfUnread(scan: Pick<Scan, "unreadable" | "problems">): void {
  printWarnings([...scan.unreadable, ...scan.problems]);
  if (listUnreadPaths(scan, createDisk()).length > 0) warn("The totals are incomplete.");
}

/** One line each: a line break in a file's name could pass for a message of ours, or for a command to a CI runner. */
export function printWarnings(problems: readonly (Omit<Problem, "line"> & Partial<Problem>)[]): void {
  for (const problem of problems) warn(describeProblem({ line: null, ...problem }).replaceAll("\n", "\\n"));
}
