import { isNotNull } from "drizzle-orm";
import { reviews } from "@/db/schema/audits";
import { HOSTS } from "@/lib/hosts/hosts";
import { groupBy } from "@/lib/model/base/collections";
import type { ChangeSummary } from "@/lib/model/changes/change";
import { verdictText } from "@/lib/model/reviews/verdict";
import type { HistoryEntry, HistoryView } from "@/lib/model/views/history";
import { type Audit, auditsInView, describeAudit } from "../audits";
import { agentsById, type Workspace } from "../context";
import { changeHistory } from "../decide/history";
import { interruptedChanges } from "../decide/recovery";
import { findDraftAt } from "../drafts/store";
import { findLatestReview, newestByAgent, savedReviews } from "../review/stored";
import { loadSwitches } from "../switches/records";

/** `openedId` is the audit whose reviews to show; the newest, if left out. */
export function historyView(workspace: Workspace, openedId: number | undefined): HistoryView {
  const audits = auditsInView(workspace);
  const changes = changeHistory(workspace).filter(({ status }) => status !== "pending");
  const saved = workspace.db
    .select({ id: reviews.id, auditId: reviews.auditId, agentId: reviews.agentId })
    .from(reviews)
    .where(isNotNull(reviews.savedAt))
    .all();
  const byAudit = groupBy(saved, ({ auditId }) => auditId);
  const outsideAudits = new Set([null, ...(byAudit.get(null) ?? []).map(({ id }) => id)]);
  const inView = new Set<number | null>(audits.flatMap(({ id }) => byAudit.get(id) ?? []).map(({ id }) => id));
  const made = new Map(
    loadSwitches(workspace.db).map(({ changeId, reason, use, tokens }) => [changeId, { reason, use, tokens }]),
  );
  const isSwitch = ({ id, undoes }: ChangeSummary): boolean => made.has(undoes ?? id);

  return {
    interrupted: interruptedChanges(workspace),
    audits: audits.map((audit) => ({
      ...audit,
      label: describeAudit(audit),
      words: compareWords(audit),
      reviewed: new Set(byAudit.get(audit.id)?.map(({ agentId }) => agentId)).size,
      entries: audit.id === (openedId ?? audits[0]?.id) ? listEntries(workspace, audit.id, changes) : null,
    })),
    switches: changes.filter(isSwitch).map((change) => ({ change, made: made.get(change.id) ?? null })),
    otherChanges: changes.filter((change) => outsideAudits.has(change.reviewId) && !isSwitch(change)),
    changesElsewhere: changes.filter(({ reviewId }) => !outsideAudits.has(reviewId) && !inView.has(reviewId)),
  };
}

function compareWords(audit: Audit): HistoryView["audits"][number]["words"] {
  const { wordsAtStart, wordsAtClose, hostWordsAtStart: start, hostWordsAtClose: close } = audit;
  if (wordsAtClose === null) return [];
  if (!start || !close) return [{ label: null, before: wordsAtStart, after: wordsAtClose }];
  const hosts = HOSTS.filter(({ id }) => id in start || id in close);
  return hosts.map(({ id, label }) => ({
    label: hosts.length > 1 ? label : null,
    before: start[id] ?? 0,
    after: close[id] ?? 0,
  }));
}

function listEntries(workspace: Workspace, auditId: number, changes: readonly ChangeSummary[]): HistoryEntry[] {
  const rows = savedReviews(workspace.db, { auditId });
  const newest = newestByAgent(rows);
  const changesByReview = groupBy(changes, ({ reviewId }) => reviewId);
  return rows
    .filter((row) => newest.get(row.agentId) === row || row.action !== null || changesByReview.has(row.id))
    .flatMap(({ id, agentId, name, content, action, savedAt }) =>
      content.verdict
        ? {
            reviewId: id,
            agentId: agentsById(workspace.scan).has(agentId) ? agentId : null,
            name,
            verdict: verdictText(content.verdict),
            review: content,
            action,
            canReopen:
              (action === "declined" || action === "skipped") && findLatestReview(workspace.db, agentId)?.id === id,
            draft: findDraftAt(workspace.db, agentId, savedAt ?? 0),
            changes: changesByReview.get(id) ?? [],
          }
        : [],
    )
    .sort((a, b) => Number(a.verdict === "Keep") - Number(b.verdict === "Keep"));
}
