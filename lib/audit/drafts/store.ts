import { and, desc, eq, gt, lte, ne } from "drizzle-orm";
import type { Db } from "@/db/client";
import { snapshots } from "@/db/schema/audits";
import { modelDrafts } from "@/db/schema/drafts";
import { beforeWriting } from "@/lib/apply/journal";
import type { Agent } from "@/lib/model/agents/agent";
import type { CheckedDraft, DraftSource, DraftView } from "@/lib/model/reviews/model-draft";
import type { Workspace } from "../context";

type StoredDraft = typeof modelDrafts.$inferSelect;

/** A draft has a table of its own, so it can never overwrite a person's answer or reach the ledger. */
export function storeDraft(workspace: Workspace, agent: Agent, source: DraftSource, content: CheckedDraft): void {
  const row = { agentId: agent.id, sha256: agent.sha256, source, content, at: workspace.now() };
  beforeWriting(workspace.db, (tx) => tx.insert(modelDrafts).values(row).run());
}

export function newestDraft(db: Db, agentId: string, until?: number): StoredDraft | undefined {
  return db
    .select()
    .from(modelDrafts)
    .where(and(eq(modelDrafts.agentId, agentId), until === undefined ? undefined : lte(modelDrafts.at, until)))
    .orderBy(desc(modelDrafts.id))
    .limit(1)
    .get();
}

export function findDraft(db: Db, agent: Agent): DraftView | null {
  const draft = newestDraft(db, agent.id);
  return draft ? toDraftView(draft, draft.sha256 !== agent.sha256) : null;
}

/** The draft that stood beside the questions when a review was saved. */
export function findDraftAt(db: Db, agentId: string, savedAt: number): DraftView | null {
  const draft = newestDraft(db, agentId, savedAt);
  if (!draft) return null;
  // The review's own hash is no guide: it moves on when its verdict's edit is applied.
  const laterVersion = db
    .select({ sha256: snapshots.sha256 })
    .from(snapshots)
    .where(
      and(
        eq(snapshots.agentId, agentId),
        ne(snapshots.sha256, draft.sha256),
        gt(snapshots.firstSeenAt, draft.at),
        lte(snapshots.firstSeenAt, savedAt),
      ),
    )
    .get();
  return toDraftView(draft, laterVersion !== undefined);
}

function toDraftView({ source, at, content: { edits, ...content } }: StoredDraft, isStale: boolean): DraftView {
  return { ...content, source, at, isStale, hasEdit: edits.length > 0 };
}
