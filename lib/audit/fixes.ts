import { applyStandalone } from "@/lib/apply/standalone";
import { isStocktakeError, StocktakeError } from "@/lib/model/base/errors";
import type { Disk } from "@/lib/model/scanning/disk";
import { describeFixes, type FixPlan, readText } from "@/lib/scan/fixes";
import type { Workspace } from "./context";

/** Writes them as one change in the journal. `planned` shows the files as they were when the plan was made. */
export function applyFixes({ db, now, scanner }: Workspace, plan: FixPlan, planned: Disk): void {
  const { disk } = scanner.context();
  const edited = [...plan.overlay.keys()].find((path) => readText(path, disk) !== readText(path, planned));
  if (edited) throw new StocktakeError("stale", `${edited} has just changed, so nothing was fixed. Run it again.`);
  try {
    applyStandalone(db, { title: `Fix ${describeFixes(plan)}`, overlay: plan.overlay, now: now() });
  } catch (cause) {
    // A refusal exits 1, which from `lint` means a finding.
    if (!isStocktakeError(cause) || cause.code !== "refused") throw cause;
    throw new StocktakeError("write-failed", `Nothing was fixed. ${cause.message}`, { cause });
  }
}
