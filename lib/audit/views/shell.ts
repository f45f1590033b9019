import { explainLostDatabase } from "@/db/on-disk";
import type { ShellView } from "@/lib/model/views/shell";
import { findOpenAudit } from "../audits";
import type { Workspace } from "../context";
import { openDecisions } from "../decide/queue";
import { interruptedChanges } from "../decide/recovery";
import { shownPath } from "../display";
import { buildQueue } from "../review/queue";
import { listLedgerProblems } from "../standing/standings";

export function shellView(workspace: Workspace): ShellView {
  const { scan, usageProgress } = workspace;
  const audit = findOpenAudit(workspace);
  const folder = shownPath(workspace, scan.target.path);
  const place = scan.target.kind === "everywhere" ? `All scopes, from ${folder}` : folder;
  return {
    folder: workspace.options.isDemo ? "A temporary copy" : place,
    isDemo: workspace.options.isDemo ?? false,
    scannedAt: scan.at,
    toReview: audit ? buildQueue(workspace, audit).filter(({ isDone }) => !isDone).length : 0,
    toDecide: openDecisions(workspace).length,
    usagePercent: usageProgress && Math.floor((100 * usageProgress.bytesRead) / Math.max(usageProgress.bytesTotal, 1)),
    interrupted: interruptedChanges(workspace).length,
    lostDatabase: explainLostDatabase(workspace.db),
    ledgerProblems: listLedgerProblems(workspace).map((problem) => ({
      ...problem,
      path: shownPath(workspace, problem.path),
    })),
  };
}
