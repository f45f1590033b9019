import { desc, eq } from "drizzle-orm";
import { audits, reviews } from "@/db/schema/audits";
import { beforeWriting } from "@/lib/apply/journal";
import { HOSTS } from "@/lib/hosts/hosts";
import { isListed, listReadings, residentWords } from "@/lib/model/agents/agent";
import { groupBy, unique } from "@/lib/model/base/collections";
import { StocktakeError } from "@/lib/model/base/errors";
import type { AuditRequest } from "@/lib/model/reviews/audit";
import { rootsInView, type Workspace } from "./context";
import { locateLedger, readStandings, writeLedgers } from "./standing/standings";

export type Audit = typeof audits.$inferSelect;

/** Newest first. */
export function auditsInView({ db, scan }: Pick<Workspace, "db" | "scan">): Audit[] {
  const roots = rootsInView(scan);
  const all = db.select().from(audits).orderBy(desc(audits.id)).all();
  return all.filter((audit) => audit.roots.some((root) => roots.includes(root)));
}

export function findOpenAudit(workspace: Pick<Workspace, "db" | "scan">): Audit | null {
  return auditsInView(workspace).find(({ closedAt }) => closedAt === null) ?? null;
}

function currentModels(): string[] {
  return HOSTS.flatMap(({ catalog }) => catalog.currentModels).sort();
}

function sumWordsByHost({ scan }: Workspace): Record<string, number> {
  const byHost = groupBy(listReadings(scan.withEveryHost().agents).filter(isListed), ({ host }) => host);
  return Object.fromEntries([...byHost].map(([host, agents]) => [host, residentWords(agents)]));
}

/** With an audit already open, this changes what it queues and keeps its reviews. */
export function startAudit(workspace: Workspace, { mode, only }: AuditRequest): Audit {
  return beforeWriting(workspace.db, (tx) => {
    const open = findOpenAudit(workspace);
    const roots = unique([...(open?.roots ?? []), ...rootsInView(workspace.scan)]);
    const extent = { mode, roots, onlyAgents: only?.agentIds ?? null, onlyLabel: only?.label ?? null };
    if (open) return tx.update(audits).set(extent).where(eq(audits.id, open.id)).returning().get();
    const start = {
      startedAt: workspace.now(),
      wordsAtStart: residentWords(workspace.scan.withEveryHost().agents),
      hostWordsAtStart: sumWordsByHost(workspace),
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
  beforeWriting(workspace.db, (tx) => {
    const open = findOpenAudit(workspace);
    if (!open) throw new StocktakeError("stale", "No audit is open. Reload to see where things stand.");
    const end = {
      closedAt: workspace.now(),
      wordsAtClose: residentWords(workspace.scan.withEveryHost().agents),
      hostWordsAtClose: sumWordsByHost(workspace),
    };
    tx.update(audits).set(end).where(eq(audits.id, open.id)).run();

    const judged = tx.select().from(reviews).where(eq(reviews.auditId, open.id)).all();
    const written = new Set(judged.filter((review) => review.savedAt !== null).map((review) => review.ledgerPath));
    const covered = new Set(open.roots.map((root) => locateLedger(workspace, root)));
    const standings = readStandings(workspace);
    for (const ledger of standings.ledgers) {
      if (written.has(ledger.path) || (ledger.exists && covered.has(ledger.path))) standings.queueTotals(tx, ledger);
    }
  });
  writeLedgers(workspace);
}

/** Bodies written for one generation of models can hobble the next. */
export function modelsChangedSinceFullAudit(workspace: Pick<Workspace, "db" | "scan">): boolean {
  const last = auditsInView(workspace).find((audit) => audit.mode === "full" && audit.onlyAgents === null);
  return last !== undefined && last.models.join() !== currentModels().join();
}

export function describeAudit({ mode, onlyLabel }: Audit): string {
  return `${mode === "full" ? "Full audit" : "Audit of what changed"}${onlyLabel ? `, limited to ${onlyLabel}` : ""}`;
}
