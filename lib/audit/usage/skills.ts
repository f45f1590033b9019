import { and, eq, ne } from "drizzle-orm";
import { skillUses } from "@/db/schema/usage";
import type { ResidentItem } from "@/lib/model/agents/resident";
import { groupBy } from "@/lib/model/base/collections";
import type { Scan } from "@/lib/model/scanning/scan";
import type { SkillUsage, SkillUsageReport } from "@/lib/model/usage";
import { daysCovered, lastDays, measureCoverage, unite } from "@/lib/usage/coverage";
import type { Workspace } from "../context";
import { type ProjectTest, projectTest } from "./credit";
import { loadSources, type StoredSource } from "./records";
import { listSources } from "./sources";

type Use = typeof skillUses.$inferSelect;

const reports = new WeakMap<Scan, { version: string; byPath: SkillUsageReport["byPath"] }>();

/** How often each skill and command of the scan was used. */
export function reportSkillUsage(workspace: Workspace): SkillUsageReport {
  const now = workspace.now();
  const sources = loadSources(workspace.db, listSources(workspace));
  const version = sources.map(({ id, revision }) => `${id}:${revision}`).join();
  const known = reports.get(workspace.scan);
  const byPath = known?.version === version ? known.byPath : countUses(workspace, sources);
  reports.set(workspace.scan, { version, byPath });

  const coverage = unite(
    sources.flatMap(({ skillPeriods, readAt }) => measureCoverage({ periods: skillPeriods ?? [], readAt }, [], now)),
  );
  return { byPath, coveredDays: daysCovered(coverage, lastDays(90, now)) };
}

function countUses(workspace: Workspace, sources: readonly StoredSource[]): SkillUsageReport["byPath"] {
  const { db, scan, scanner } = workspace;
  const items = scan.resident.filter((item) => item.kind !== "memory");
  const isInProject = scan.target.kind === "project" ? projectTest(scanner.context().disk, scan.target.path) : null;
  const uses = sources.flatMap(({ id, host }) => {
    const findOwner = prepareOwners(
      workspace,
      items.filter((item) => item.host === host.id),
    );
    return db
      .select()
      .from(skillUses)
      .where(and(eq(skillUses.sourceId, id), ne(skillUses.kind, "refused")))
      .all()
      .filter(({ project }) => !isInProject || (project !== null && isInProject(project)))
      .map((use) => ({ ...use, path: findOwner(use)?.path }));
  });
  const byOwner = groupBy(uses, (use) => use.path);
  return new Map(items.map(({ path }) => [path, tally(byOwner.get(path) ?? [])]));
}

/** Of several with one name, the first in the host's order that was there to be used. */
function prepareOwners({ scanner }: Workspace, items: readonly ResidentItem[]): (use: Use) => ResidentItem | undefined {
  const { disk } = scanner.context();
  const byName = groupBy(items, (item) => item.name);
  const byAlias = groupBy(items, (item) => item.alias);
  const tests = new Map<string, ProjectTest>();
  for (const { project } of items) if (project && !tests.has(project)) tests.set(project, projectTest(disk, project));

  return ({ name, project }) =>
    [...(byName.get(name ?? "") ?? []), ...(byAlias.get(name ?? "") ?? [])].find(
      (item) => item.project === null || project === null || tests.get(item.project)?.(project),
    );
}

function tally(uses: readonly Use[]): SkillUsage {
  const byProject = groupBy(uses, (use) => use.project);
  return {
    uses: uses.length,
    typed: uses.filter((use) => use.kind === "typed").length,
    lastUsed: uses.reduce<number | null>((last, { at }) => (at === null ? last : Math.max(at, last ?? at)), null),
    byProject: new Map([...byProject].map(([project, each]) => [project, each.length])),
  };
}
