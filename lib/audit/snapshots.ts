import { eq, sql } from "drizzle-orm";
import type { Db } from "@/db/client";
import { snapshots } from "@/db/schema/audits";
import type { Agent } from "@/lib/model/agents/agent";
import { spanOf } from "@/lib/model/base/text";
import type { Scan } from "@/lib/model/scanning/scan";

/** All the text that defines an agent: its span, and any prompt that lives outside it. */
export function joinDefiningText({ excerpt, body }: Agent): string {
  const span = spanOf(excerpt);
  const elsewhere = body.filter(
    ({ path, firstLine }) => path !== excerpt.path || firstLine < span.start || firstLine > span.end,
  );
  return [excerpt, ...elsewhere].map(({ text }) => text).join("\n\n");
}

export function snapshotText(db: Db, sha256: string): string | null {
  return db.select({ text: snapshots.text }).from(snapshots).where(eq(snapshots.sha256, sha256)).get()?.text ?? null;
}

/** Keeps each version of each agent, so that an audit can show what changed. Returns a test for those first seen now. */
export function recordSnapshots(db: Db, scan: Scan, now: number): (agent: Agent) => boolean {
  const known = db.select({ agentId: snapshots.agentId, sha256: snapshots.sha256 }).from(snapshots).all();
  const knownVersions = new Set(known.map(({ agentId, sha256 }) => agentId + sha256));
  const knownAgents = new Set(known.map(({ agentId }) => agentId));
  const insert = db
    .insert(snapshots)
    .values({
      agentId: sql.placeholder("id"),
      sha256: sql.placeholder("sha256"),
      name: sql.placeholder("name"),
      path: sql.placeholder("path"),
      descWords: sql.placeholder("descWords"),
      bodyLines: sql.placeholder("bodyLines"),
      text: sql.placeholder("text"),
      firstSeenAt: now,
    })
    .prepare();

  for (const agent of scan.agents) {
    if (knownVersions.has(agent.id + agent.sha256)) continue;
    const { id, sha256, name, path, descWords, bodyLines } = agent;
    insert.run({ id, sha256, name, path, descWords, bodyLines, text: joinDefiningText(agent) });
  }
  return (agent) => !knownAgents.has(agent.id);
}
