import type { Workspace } from "@/lib/audit/context";
import { openDecisions } from "@/lib/audit/decide/queue";
import { nextToReview } from "@/lib/audit/review/queue";

export function nextDecisionPath(workspace: Workspace): string {
  return `/decide/${openDecisions(workspace)[0]?.reviewId ?? "summary"}`;
}

/** With nobody left to review, the work goes on in Decide. */
export function nextWorkPath(workspace: Workspace, afterId?: string): string {
  const next = nextToReview(workspace, afterId);
  return next ? `/review/${next.id}` : nextDecisionPath(workspace);
}
