import { eq, sql } from "drizzle-orm";
import { reviews, snapshots } from "@/db/schema/audits";
import { type Agent, labelOf } from "@/lib/model/agent";
import { spanOf } from "@/lib/model/text";
import { VERDICTS } from "@/lib/model/verdict";
import { agentsById, type Workspace } from "./context";
import { savedReviews } from "./review/stored";

/** All the text that defines an agent: its span, and any prompt that lives outside it. */
export function definingTextOf({ excerpt, body }: Agent): string {
  const span = spanOf(excerpt);
  const elsewhere = body.filter(
    ({ path, firstLine }) => path !== excerpt.path || firstLine < span.start || firstLine > span.end,
  );
  return [excerpt, ...elsewhere].map(({ text }) => text).join("\n\n");
}

export function snapshotText({ db }: Workspace, sha256: string): string | null {
  return db.select({ text: snapshots.text }).from(snapshots).where(eq(snapshots.sha256, sha256)).get()?.text ?? null;
}

/** Keeps each version of each agent, so that a later audit can show what changed since it was judged. */
export function recordSnapshots(workspace: Workspace): void {
  const { db, scan } = workspace;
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
      firstSeenAt: workspace.now(),
    })
    .prepare();

  for (const agent of scan.agents) {
    if (knownVersions.has(agent.id + agent.sha256)) continue;
    insert.run({ ...agent, text: definingTextOf(agent) });
  }
  followRenames(
    workspace,
    scan.agents.filter((agent) => !knownAgents.has(agent.id)),
  );
}

/** A newcomer with the name of an agent whose file has gone is that agent, moved. Its reviews go with it. */
function followRenames(workspace: Workspace, newcomers: readonly Agent[]): void {
  const { db } = workspace;
  const { disk } = workspace.scanner.context();
  const present = agentsById(workspace.scan);
  const identity = {
    agentId: reviews.agentId,
    name: reviews.name,
    root: reviews.root,
    dialect: reviews.dialect,
    path: reviews.path,
  };
  const gone = db
    .selectDistinct(identity)
    .from(reviews)
    .all()
    .filter(({ agentId }) => !present.has(agentId));

  for (const former of gone) {
    const moved = newcomers.find(
      (agent) => agent.root === former.root && agent.dialect === former.dialect && labelOf(agent) === former.name,
    );
    if (!moved || disk.kindOf(former.path) !== null) continue;
    const [last] = savedReviews(workspace, { agentId: former.agentId });
    const wasRemoved =
      last?.action === "applied" && last.content.verdict && VERDICTS[last.content.verdict.kind].effect === "remove";
    if (!wasRemoved)
      db.update(reviews).set({ agentId: moved.id, path: moved.path }).where(eq(reviews.agentId, former.agentId)).run();
  }
}
