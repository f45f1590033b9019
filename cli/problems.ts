import { describeProblem } from "@/lib/model/errors";
import type { Scan } from "@/lib/model/scan";
import { warn } from "./terminal";

/** Names what a scan could not read, so that no total passes for complete. */
export function warnOfUnread({ unreadable, problems }: Pick<Scan, "unreadable" | "problems">): void {
  for (const file of unreadable) warn(describeProblem({ ...file, line: null }));
  for (const problem of problems) warn(describeProblem(problem));
  if (unreadable.length > 0 || problems.some((problem) => problem.unknownScope)) warn("The totals are incomplete.");
}
