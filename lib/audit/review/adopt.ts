import { eq } from "drizzle-orm";
import type { Db } from "@/db/client";
import { reviews } from "@/db/schema/audits";
import { decisions } from "@/db/schema/decisions";
import { pendingChanges } from "@/lib/apply/store";
import type { Agent } from "@/lib/model/agents/agent";
import { groupBy } from "@/lib/model/base/collections";
import { type Ledger, type LedgerEntry, ledgerTime, parseLedgerTime } from "@/lib/model/ledger/ledger";
import { EMPTY_REVIEW } from "@/lib/model/reviews/review";
import type { Action } from "@/lib/model/reviews/verdict";
import { agentsById, type Records } from "../context";
import { readStandings, type Standing, type StandingSources } from "../standing/standings";
import { carryDraft, findDraftOf, findOpenDraft } from "./carry-draft";
import { verdictIn, withTargetIn } from "./ledger-verdict";
import { moveCitations } from "./moved-projects";
import {
  type DecidedReview,
  dropOpenDecisions,
  findLatestReview,
  identify,
  isCopyOf,
  reasonIn,
  recordsReview,
  type StoredReview,
  savedReviews,
} from "./stored";

/** How far another writer's clock may be behind ours. A day also covers local time written as UTC. */
const CLOCK_SKEW_MS = 24 * 60 * 60 * 1000;

/**
 * A ledger can be ahead of this database: pulled from a teammate, or written by the skill. Its answers become ours,
 * its newer verdicts replace ours, and those that it leaves open come to Decide. Call it under the lock.
 */
export function adoptLedgerVerdicts(workspace: StandingSources): void {
  const standings = readStandings(workspace);
  const saved = savedReviews(workspace.db, "all");
  const history = groupBy(saved, ({ agentId }) => agentId);
  // A change that is under way needs its decision until it is finished or rolled back.
  const underWay = new Set(pendingChanges(workspace.db).map(({ reviewId }) => reviewId));
  const isUnderWay = (ours: readonly DecidedReview[]): boolean => ours.some(({ id }) => underWay.has(id));

  for (const agent of workspace.scan.agents) {
    const standing = standings.get(agent.id);
    const ours = history.get(agent.id) ?? [];
    if (standing && !isUnderWay(ours)) followEntry(workspace, agent, standing, ours, saved);
  }
  for (const [agentId, ours] of history) {
    if (agentsById(workspace.scan).has(agentId) || isUnderWay(ours)) continue;
    const ledger = standings.ledgers.find(({ path }) => path === ours[0]?.ledgerPath);
    if (ledger) followRemoval(workspace, ledger, ours);
  }
}

/** `ours` are the agent's saved reviews, newest first, and `saved` those of every agent. */
function followEntry(
  workspace: Records,
  agent: Agent,
  standing: Standing,
  ours: readonly DecidedReview[],
  saved: readonly DecidedReview[],
): void {
  const { entry, cause, ledger } = standing;
  if (!entry || cause === "new") return;
  const [latest] = ours;
  const isCurrent = cause !== "changed";
  // A verdict on other text is no ground for a change to this one.
  const action = isOpen(entry.action) && !isCurrent ? undefined : entry.action;
  const place = { ledgerPath: ledger.path, ledgerKey: standing.movedFrom ?? standing.key };

  if (latest && recordsReview(entry, latest)) {
    if (latest.ledgerPath !== place.ledgerPath || latest.ledgerKey !== place.ledgerKey)
      updateReview(workspace.db, latest, place);
    if (!action || action === latest.action || latest.content.verdict?.kind === "keep") return;
    if (isCurrent) updateReview(workspace.db, latest, { sha256: agent.sha256 });
    takeAction(workspace, latest, action);
    return;
  }

  if (latest ? isOutdated(entry, ledger, ours) : !isOpen(action)) return;
  const held = findOpenDraft(workspace.db, agent.id);
  dropOpenDecisions(workspace.db, agent.id);
  const verdict = verdictIn(workspace.scan, agent, entry);
  if (!verdict) return;
  const judgedAt = judgedAtOf(entry, ledger) ?? workspace.now();
  // The answers may be here from before a checkout, or from another copy of the project.
  const known = ours.find((each) => recordsReview(entry, each)) ?? saved.find((each) => isCopyOf(entry, agent, each));
  const adopted = insertBeneathProgress(workspace.db, {
    ...identify(agent),
    ...place,
    sha256: isCurrent ? agent.sha256 : (entry.sha256 ?? ""),
    content: known
      ? { ...known.content, verdict: withTargetIn(workspace.scan, agent, known.content.verdict) }
      : { ...EMPTY_REVIEW, verdict, reason: reasonIn(entry) },
    citations: known ? moveCitations(known, agent) : null,
    updatedAt: judgedAt,
    savedAt: judgedAt,
  });
  if (action && verdict.kind !== "keep") takeAction(workspace, adopted, action);
  carryDraft(workspace.db, held ?? (known ? findDraftOf(workspace.db, known) : null), adopted);
}

/** Where someone else has removed the agent, an answer here would overwrite their record of why. */
function followRemoval(workspace: Records, ledger: Ledger, ours: readonly DecidedReview[]): void {
  const [latest] = ours;
  const entry = latest && ledger.entries.get(latest.ledgerKey);
  if (!latest || !isOpen(latest.action) || entry?.action !== "applied") return;
  if (recordsReview(entry, latest)) takeAction(workspace, latest, "applied");
  else if (!isOutdated(entry, ledger, ours)) dropOpenDecisions(workspace.db, latest.agentId);
}

/** Whether a checkout, or an edit of the ledger, has taken out a verdict that was saved here. */
export function isDroppedFromLedger(
  db: Db,
  { agentId, savedAt }: Pick<StoredReview, "agentId" | "savedAt">,
  standing: Standing | undefined,
): boolean {
  // A ledger that does not parse may still hold it.
  if (!standing || standing.ledger.problem) return false;
  const { entry, ledger } = standing;
  if (!entry?.verdict) return true;
  if (entry.evaluated_at === ledgerTime(savedAt ?? 0)) return false;
  const ours = savedReviews(db, { agentId });
  return !(ours[0] && recordsReview(entry, ours[0])) && isOutdated(entry, ledger, ours);
}

/** Keeps another writer's verdict that ours is about to replace, so that it is not news if a checkout brings it back. */
export function rememberReplaced(workspace: Records, agent: Agent, standing: Standing): void {
  const { entry, ledger, key } = standing;
  const verdict = entry && standing.cause !== "new" && verdictIn(workspace.scan, agent, entry);
  if (!verdict || savedReviews(workspace.db, { agentId: agent.id }).some((each) => recordsReview(entry, each))) return;
  const judgedAt = judgedAtOf(entry, ledger) ?? workspace.now();
  insertBeneathProgress(workspace.db, {
    ...identify(agent),
    ledgerPath: ledger.path,
    ledgerKey: key,
    sha256: entry.sha256 ?? "",
    content: { ...EMPTY_REVIEW, verdict, reason: reasonIn(entry) },
    updatedAt: judgedAt,
    savedAt: judgedAt,
  });
}

/** Whether an entry is from before the verdict that was last given here, as in a checkout of an older branch. */
function isOutdated(entry: LedgerEntry, ledger: Ledger, [latest, ...earlier]: readonly DecidedReview[]): boolean {
  if (!latest || latest.auditId === null) return false;
  if (earlier.some((review) => recordsReview(entry, review))) return true;
  return (judgedAtOf(entry, ledger) ?? 0) < (latest.savedAt ?? 0) - CLOCK_SKEW_MS;
}

function isOpen(action: Action | null | undefined): boolean {
  return action === "pending" || action === "skipped";
}

function judgedAtOf(entry: LedgerEntry, ledger: Ledger): number | null {
  return parseLedgerTime(entry.evaluated_at) ?? parseLedgerTime(ledger.evaluatedAt);
}

function updateReview(db: Db, { id }: StoredReview, fields: Partial<StoredReview>): void {
  db.update(reviews).set(fields).where(eq(reviews.id, id)).run();
}

function takeAction(workspace: Records, { id, savedAt }: StoredReview, action: Action): void {
  // The ledger does not say when the answer was given. A time in the future would keep a skip from coming back.
  const decidedAt = action === "pending" ? null : Math.min(savedAt ?? 0, workspace.now() - 1);
  workspace.db
    .insert(decisions)
    .values({ reviewId: id, action, decidedAt })
    .onConflictDoUpdate({ target: decisions.reviewId, set: { action, decidedAt } })
    .run();
}

/** A review in progress stays the agent's newest row, so that the reviewer goes on undisturbed. */
function insertBeneathProgress(db: Db, row: Omit<typeof reviews.$inferInsert, "revision">): StoredReview {
  const latest = findLatestReview(db, row.agentId);
  const inserted = db
    .insert(reviews)
    .values({ ...row, revision: (latest?.revision ?? 0) + 1 })
    .returning()
    .get();
  if (latest?.savedAt === null) {
    db.delete(reviews).where(eq(reviews.id, latest.id)).run();
    db.insert(reviews)
      .values({ ...latest, id: undefined })
      .run();
  }
  return inserted;
}
