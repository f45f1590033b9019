import path from "node:path";
import { and, eq, min } from "drizzle-orm";
import { type Db, underLock } from "@/db/client";
import { residencyCommits, residencyPoints } from "@/db/schema/residency";
import { isInside } from "@/lib/documents/folders";
import { DEFAULT_HOST } from "@/lib/hosts/hosts";
import type { Agent } from "@/lib/model/agents/agent";
import { changesBetween, type Listing, type ResidencyChange } from "@/lib/model/agents/residency";
import { groupBy } from "@/lib/model/base/collections";
import { isStocktakeError } from "@/lib/model/base/errors";
import type { Workspace } from "../context";
import { changesAlong, filesAt, findTopLevel, type Git, gitIn, listCommits } from "./git";
import { type AgentsFolder, pastListings } from "./past-listings";

interface Repository {
  git: Git;
  folders: AgentsFolder[];
}

interface PastPoint {
  at: number;
  changes: ResidencyChange[];
}

const TIME_LIMIT_MS = 30_000;
const COMMIT_LIMIT = 1_000;
/** Progress is saved this often, so that a history too long for one run is finished by the next. */
const COMMITS_PER_STEP = 50;

/** Fills in the default host's series of each root, up to its first scan. Without git or a repository it does nothing. */
export async function rebuildResidencyFromGit(workspace: Workspace): Promise<void> {
  if (workspace.scan.target.kind === "file") return;
  const deadline = AbortSignal.timeout(TIME_LIMIT_MS);
  const own = workspace.scan.agents.filter((agent) => agent.host === DEFAULT_HOST.id && agent.editable);
  for (const [root, agents] of groupBy(own, (agent) => agent.root)) {
    try {
      const repository = await findRepository(workspace, agents, deadline);
      if (repository) await rebuild(workspace, root, repository);
    } catch (error) {
      if (!isStocktakeError(error) || error.code !== "program") throw error;
    }
  }
}

async function findRepository(
  workspace: Workspace,
  agents: Agent[],
  deadline: AbortSignal,
): Promise<Repository | null> {
  const { disk } = workspace.scanner.context();
  const gitAt = (folder: string): Git => gitIn(folder, workspace.environment, deadline);
  const plugins = new Map(agents.map((agent) => [agent.path.slice(0, -agent.file.length), agent.plugin]));
  // A dotfile manager links the agents folder into its repository.
  const folders = [...plugins].map(([folder, plugin]) => ({ real: disk.realPath(folder), plugin }));
  if (!folders[0]) return null;

  const top = disk.realPath(await findTopLevel(gitAt(folders[0].real)));
  const inRepository = folders
    .filter(({ real }) => isInside(real, top))
    .map(({ real, plugin }) => ({ prefix: toPrefix(path.relative(top, real)), plugin }));
  return inRepository.length > 0 ? { git: gitAt(top), folders: inRepository } : null;
}

function toPrefix(relative: string): string {
  return relative === "" ? "" : `${relative.replaceAll(path.sep, "/")}/`;
}

async function rebuild(workspace: Workspace, root: string, { git, folders }: Repository): Promise<void> {
  const paths = folders.map(({ prefix }) => prefix || ".");
  const commits = await listCommits(git, paths, readFirstScanTime(workspace.db, root) ?? workspace.now(), COMMIT_LIMIT);
  const saved = readSavedCommit(workspace.db, root);
  const resumeAt = commits.findIndex((commit) => commit.id === saved);
  const [base, ...later] = commits.slice(Math.max(0, resumeAt));
  if (!base || resumeAt === commits.length - 1) return;

  const listingsAfter = pastListings(git, folders);
  let [listing = new Map()]: Listing[] = await listingsAfter([await filesAt(git, paths, base)]);
  const first = { at: base.at, changes: [...listing.values()] };
  if (resumeAt === -1 && !save(workspace.db, root, { from: saved, to: base.id, replaces: true }, [first])) return;

  const changes = await changesAlong(git, paths, [base, ...later]);
  for (let start = 0, from = base.id; start < later.length; start += COMMITS_PER_STEP) {
    const steps = later.slice(start, start + COMMITS_PER_STEP);
    const listings = await listingsAfter(steps.map(({ id }) => changes.get(id) ?? new Map()));
    const points = steps.map(({ at }, index): PastPoint => {
      const before = listing;
      listing = listings[index] ?? before;
      return { at, changes: changesBetween(before, listing) };
    });
    const to = steps.at(-1)?.id ?? from;
    if (!save(workspace.db, root, { from, to, replaces: false }, points)) return;
    from = to;
  }
}

function readFirstScanTime(db: Db, root: string): number | null {
  const { at, host, source } = residencyPoints;
  const ofRoot = and(eq(residencyPoints.root, root), eq(host, DEFAULT_HOST.id), eq(source, "scan"));
  return (
    db
      .select({ at: min(at) })
      .from(residencyPoints)
      .where(ofRoot)
      .get()?.at ?? null
  );
}

function readSavedCommit(db: Db, root: string): string | null {
  return db.select().from(residencyCommits).where(eq(residencyCommits.root, root)).get()?.commit ?? null;
}

/** False if another process got there first. `replaces` drops the points of a history that was rewritten. */
function save(
  db: Db,
  root: string,
  { from, to, replaces }: { from: string | null; to: string; replaces: boolean },
  points: readonly PastPoint[],
): boolean {
  return underLock(db, (tx) => {
    if (readSavedCommit(tx, root) !== from) return false;
    const fromGit = and(eq(residencyPoints.root, root), eq(residencyPoints.source, "git"));
    if (replaces) tx.delete(residencyPoints).where(fromGit).run();
    for (const point of points.filter(({ changes }) => changes.length > 0))
      tx.insert(residencyPoints)
        .values({ ...point, root, host: DEFAULT_HOST.id, source: "git" })
        .run();
    tx.insert(residencyCommits)
      .values({ root, commit: to })
      .onConflictDoUpdate({ target: residencyCommits.root, set: { commit: to } })
      .run();
    return true;
  });
}
