import type { Disk } from "@/lib/model/scanning/disk";
import { describeFixes, type FixPlan, readText } from "@/lib/scan/fixes";
import { withWorkspace } from "../dry-run";
import { unifiedDiff } from "../hooks/diff";
import { warn } from "../terminal";
import { type ReportContext, shortPath } from "./context";

const NOTHING_TO_FIX = "No finding has a certain fix that can be applied. Nothing was written.";

export function showFixes(plan: FixPlan, disk: Disk, context: ReportContext, write: (text: string) => void): void {
  for (const [file, after] of plan.overlay) {
    const path = shortPath(file, context.environment);
    write(`${unifiedDiff({ path, before: readText(file, disk) ?? "", after: after ?? "" }, context.paint)}\n`);
  }
  warn(
    plan.overlay.size === 0 ? NOTHING_TO_FIX : `Dry run: --fix would mend ${describeFixes(plan)}. Nothing was written.`,
  );
}

/** The database is opened only if there is something to write. */
export async function writeFixes(plan: FixPlan, disk: Disk, dataDir: string | undefined): Promise<void> {
  if (plan.overlay.size === 0) return warn(NOTHING_TO_FIX);
  const { applyFixes } = await import("@/lib/audit/fixes");
  await withWorkspace(dataDir, (workspace) => applyFixes(workspace, plan, disk));
  warn(`Fixed ${describeFixes(plan)}. The dashboard's History can undo it.`);
}
