import path from "node:path";
import { and, eq, inArray } from "drizzle-orm";
import { type Db, underLock } from "@/db/client";
import { projectAgents, usageEvents } from "@/db/schema/usage";
import { HOSTS } from "@/lib/hosts/hosts";
import type { Host, ScanContext } from "@/lib/model/scanning/host";

/** The names that a project defines for itself, or undefined if it was never noted. */
export type ProjectAgents = (project: string) => readonly string[] | undefined;

export function loadProjectAgents(db: Db, host: Host): ProjectAgents {
  const rows = db.select().from(projectAgents).all();
  const noted = new Map(rows.map(({ project, names }) => [project, names]));
  return (project) => noted.get(keyFor(host, project));
}

/** The table has no column for the host, and the first host's rows have always been stored bare. */
function keyFor(host: Host, project: string): string {
  return host === HOSTS[0] ? project : `${host.id}:${project}`;
}

/**
 * Notes which agents each project in these sources defines for itself, since they shadow the user's there.
 * A project that is gone keeps its last note.
 */
export async function noteProjectAgents(
  db: Db,
  host: Host,
  sourceIds: number[],
  context: ScanContext,
  pause: () => Promise<void>,
): Promise<void> {
  if (!host.usage?.findProjectAgents) return;
  const rows = db
    .selectDistinct({ project: usageEvents.project })
    .from(usageEvents)
    .where(and(inArray(usageEvents.sourceId, sourceIds), eq(usageEvents.kind, "launch")))
    .all();
  const notedIn = loadProjectAgents(db, host);

  const changed: (typeof projectAgents.$inferInsert)[] = [];
  for (const { project } of rows) {
    if (project === null || !path.isAbsolute(project)) continue;
    if (notedIn(project) && context.disk.kindOf(project) === null) continue;
    const names = host.usage.findProjectAgents(project, context);
    if (names.join("\n") !== (notedIn(project) ?? []).join("\n"))
      changed.push({ project: keyFor(host, project), names });
    await pause();
  }
  if (changed.length === 0) return;
  underLock(db, (tx) => {
    for (const row of changed)
      tx.insert(projectAgents).values(row).onConflictDoUpdate({ target: projectAgents.project, set: row }).run();
  });
}
