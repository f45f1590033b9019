import { desc, eq, isNull } from "drizzle-orm";
import { underLock } from "@/db/client";
import { audits, reviews } from "@/db/schema/audits";
import { flushLedgers, queueLedgerUpdate } from "@/lib/apply/ledger";
import { residentWords } from "@/lib/model/agent";
import type { AuditRequest } from "@/lib/model/audit";
import { unique } from "@/lib/model/collections";
import { StocktakeError } from "@/lib/model/errors";
import { HOSTS } from "@/lib/scan/hosts";
import type { Workspace } from "./context";
import { ledgersInView, rootsInView, totalsOf } from "./ledgers";

export type Audit = typeof audits.$inferSelect;

/** Newest first. */
export function auditsInView(workspace: Workspace): Audit[] {
  return inView(workspace, workspace.db.select().from(audits).orderBy(desc(audits.id)).all());
}

export function openAuditOf(workspace: Workspace): Audit | null {
  const open = workspace.db.select().from(audits).where(isNull(audits.closedAt)).orderBy(desc(audits.id)).all();
  return inView(workspace, open)[0] ?? null;
}

function inView(workspace: Workspace, all: Audit[]): Audit[] {
  const roots = new Set(rootsInView(workspace));
  return all.filter((audit) => audit.roots.some((root) => roots.has(root)));
}

function currentModels(): string[] {
  return HOSTS.flatMap(({ dialect }) => dialect.catalog.currentModels).sort();
}

/** With an audit already open, this changes what it queues and keeps its reviews. */
export function startAudit(workspace: Workspace, { mode, only }: AuditRequest): Audit {
  return underLock(workspace.db, (tx) => {
    const open = openAuditOf(workspace);
    const roots = unique([...(open?.roots ?? []), ...rootsInView(workspace)]);
    const extent = { mode, roots, onlyAgents: only?.agentIds ?? null, onlyLabel: only?.label ?? null };
    if (open) return tx.update(audits).set(extent).where(eq(audits.id, open.id)).returning().get();
    const start = {
      startedAt: workspace.now(),
      wordsAtStart: residentWords(workspace.scan.agents),
      models: currentModels(),
    };
    return tx
      .insert(audits)
      .values({ ...extent, ...start })
      .returning()
      .get();
  });
}

/** Agents left over stay unreviewed. Only here do a ledger's two top-level figures move. */
export function closeAudit(workspace: Workspace): void {
  underLock(workspace.db, (tx) => {
    const open = openAuditOf(workspace);
    if (!open) throw new StocktakeError("stale", "No audit is open. Reload to see where things stand.");
    const end = { closedAt: workspace.now(), wordsAtClose: residentWords(workspace.scan.agents) };
    tx.update(audits).set(end).where(eq(audits.id, open.id)).run();

    const judged = tx.select().from(reviews).where(eq(reviews.auditId, open.id)).all();
    const written = new Set(judged.filter((review) => review.savedAt !== null).map((review) => review.ledgerPath));
    for (const view of ledgersInView(workspace)) {
      if (!view.ledger.exists && !written.has(view.ledger.path)) continue;
      queueLedgerUpdate(tx, view.ledger.path, { kind: "totals", totals: totalsOf(workspace, view) });
    }
  });
  workspace.ledgerProblems = flushLedgers(workspace.db);
}

/** Bodies written for one generation of models can hobble the next. */
export function modelsChangedSinceFullAudit(workspace: Workspace): boolean {
  const last = auditsInView(workspace).find((audit) => audit.mode === "full" && audit.onlyAgents === null);
  return last !== undefined && last.models.join() !== currentModels().join();
}

export function describeAudit({ mode, onlyLabel }: Audit): string {
  return `${mode === "full" ? "Full audit" : "Audit of what changed"}${onlyLabel ? `, limited to ${onlyLabel}` : ""}`;
}
