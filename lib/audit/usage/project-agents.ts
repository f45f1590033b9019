import path from "node:path";
import { and, eq, inArray } from "drizzle-orm";
import { underLock } from "@/db/client";
import { projectAgents, usageEvents } from "@/db/schema/usage";
import { configFoldersOf } from "@/lib/hosts/claude-code/layout/folders";
import { loadAgent } from "@/lib/hosts/claude-code/loading/loader";
import { memoize, unique } from "@/lib/model/base/collections";
import type { TextFile } from "@/lib/model/scanning/disk";
import type { ScanContext } from "@/lib/model/scanning/host";
import type { Workspace } from "../context";
import { projectAgentsOf, storedSourcesOf } from "./records";

const listedNameOf = memoize((file: TextFile): string[] => {
  const { name, skip } = loadAgent(file.text, file.encoding);
  return name === null || skip ? [] : [name];
});

/**
 * Notes which agents each project in the records defines for itself, since these shadow the user's there.
 * A project that is gone keeps its last note.
 */
export async function noteProjectAgents(workspace: Workspace, pause: () => Promise<void>): Promise<void> {
  const { db } = workspace;
  const context = workspace.scanner.context();
  const sources = storedSourcesOf(workspace).filter(({ host, isNamed }) => host === "claude-code" && !isNamed);
  const sourceIds = sources.map(({ id }) => id);
  const rows = db
    .selectDistinct({ project: usageEvents.project })
    .from(usageEvents)
    .where(and(inArray(usageEvents.sourceId, sourceIds), eq(usageEvents.kind, "launch")))
    .all();
  const noted = projectAgentsOf(workspace);

  const changed: (typeof projectAgents.$inferInsert)[] = [];
  for (const { project } of rows) {
    if (project === null || !path.isAbsolute(project)) continue;
    if (noted.has(project) && context.disk.kindOf(project) === null) continue;
    const names = namesDefinedIn(project, context);
    if (names.join("\n") !== [...(noted.get(project) ?? [])].join("\n")) changed.push({ project, names });
    await pause();
  }
  if (changed.length === 0) return;
  underLock(db, (tx) => {
    for (const row of changed)
      tx.insert(projectAgents).values(row).onConflictDoUpdate({ target: projectAgents.project, set: row }).run();
  });
}

function namesDefinedIn(project: string, context: ScanContext): string[] {
  const { disk, environment, target } = context;
  const fromThere: ScanContext = {
    ...context,
    environment: { ...environment, cwd: project },
    target: { ...target, kind: "everywhere", path: project },
  };
  const folders = configFoldersOf(fromThere).filter(({ scope }) => scope === "project");
  const names = folders.flatMap((folder) => {
    const agents = path.join(folder.path, "agents");
    const { files } = disk.walk(agents, (name) => name.endsWith(".md"));
    return files
      .map((file) => disk.read(path.join(agents, file)))
      .flatMap((file) => (file.ok ? listedNameOf(file) : []));
  });
  return unique(names).sort();
}
