import { reviews } from "@/db/schema/audits";
import { decisions } from "@/db/schema/decisions";
import { type Agent, labelOf } from "@/lib/model/agent";
import { type LedgerEntry, parseLedgerTime } from "@/lib/model/ledger";
import { LIMITS } from "@/lib/model/limits";
import { EMPTY_REVIEW } from "@/lib/model/review";
import { blankVerdict, mergeTargetOf, type Verdict, verdictKindOf } from "@/lib/model/verdict";
import type { Workspace } from "../context";
import { standingsOf } from "../standings";
import { dropOpenDecisions, identityOf } from "./save";
import { latestReviewOf, savedReviews } from "./stored";

/**
 * A ledger can be ahead of this database: pulled from a teammate, or written by the skill.
 * Its newer verdicts replace our open decisions, and the ones that it leaves open come to Decide.
 */
export function adoptLedgerVerdicts(workspace: Workspace): void {
  const { db } = workspace;
  const standings = standingsOf(workspace);
  const undecided = new Set(savedReviews(workspace, "undecided").map(({ agentId }) => agentId));

  for (const agent of workspace.scan.agents) {
    const standing = standings.get(agent.id);
    const entry = standing?.entry;
    const isOpen = entry?.action === "pending" || entry?.action === "skipped";
    if (!standing || !entry || !(isOpen || undecided.has(agent.id))) continue;

    const judgedAt = parseLedgerTime(entry.evaluated_at ?? standing.view.ledger.evaluatedAt) ?? 0;
    const [ours] = savedReviews(workspace, { agentId: agent.id });
    if (ours && (ours.savedAt ?? 0) >= judgedAt) continue;

    dropOpenDecisions(db, agent.id);
    const verdict = verdictIn(workspace, agent, entry);
    if (!isOpen || !verdict || standing.cause === "changed") continue;
    const { id } = db
      .insert(reviews)
      .values({
        ...identityOf(workspace, agent),
        ledgerKey: standing.movedFrom ?? standing.key,
        sha256: agent.sha256,
        content: { ...EMPTY_REVIEW, verdict, reason: (entry.reason ?? "").slice(0, LIMITS.reasonCharacters) },
        revision: (latestReviewOf(workspace, agent.id)?.revision ?? 0) + 1,
        updatedAt: judgedAt,
        savedAt: judgedAt,
      })
      .returning()
      .get();
    db.insert(decisions)
      .values({ reviewId: id, action: entry.action, decidedAt: entry.action === "skipped" ? judgedAt : null })
      .run();
  }
}

function verdictIn(workspace: Workspace, agent: Agent, entry: LedgerEntry): Verdict | null {
  const kind = verdictKindOf(entry.verdict ?? "");
  if (kind === null || kind === "keep") return null;
  if (kind !== "merge") return blankVerdict(kind);
  const targetName = mergeTargetOf(entry.verdict ?? "");
  const target = workspace.scan.agents.find(
    (other) => other.dialect === agent.dialect && other.status === "active" && labelOf(other) === targetName,
  );
  return { kind, targetId: target?.id ?? "", targetName, carryOver: "" };
}
