import path from "node:path";
import { sql } from "drizzle-orm";
import { usageEvents, usageFiles } from "@/db/schema/usage";
import { groupBy, sumOf } from "@/lib/model/base/collections";
import type { Workspace } from "../context";
import { loadSources } from "./records";
import { listSources } from "./sources";

export interface RecordedProject {
  path: string;
  /** Those whose records are still on the disk. */
  sessions: number;
  lastUsed: number;
}

/** The folders in which the records show work and that still exist, the latest first. The home is no project. */
export function listRecordedProjects(workspace: Workspace): RecordedProject[] {
  const { db, scanner, environment } = workspace;
  const { disk } = scanner.context();
  const home = environment.home && disk.realPath(environment.home);
  const ids = JSON.stringify(loadSources(db, listSources(workspace)).map(({ id }) => id));
  const rows = db.all<RecordedProject>(sql`
    SELECT summary ->> 'project' AS path, count(*) AS sessions, coalesce(max(summary ->> '$.span.to'), 0) AS lastUsed
    FROM ${usageFiles} WHERE source_id IN (SELECT value FROM json_each(${ids})) AND summary ->> 'project' IS NOT NULL
    GROUP BY 1
    UNION ALL
    SELECT project, 0, coalesce(max(at), 0)
    FROM ${usageEvents} WHERE source_id IN (SELECT value FROM json_each(${ids})) AND project IS NOT NULL
    GROUP BY 1`);

  const present = rows.filter((row) => path.isAbsolute(row.path) && disk.kindOf(row.path) === "folder");
  return [...groupBy(present, (row) => disk.realPath(row.path))]
    .filter(([folder]) => folder !== home)
    .map(([folder, each]) => ({
      path: folder,
      sessions: sumOf(each, (row) => row.sessions),
      lastUsed: Math.floor(Math.max(...each.map((row) => row.lastUsed))),
    }))
    .sort((a, b) => b.lastUsed - a.lastUsed);
}
