import path from "node:path";
import { foldersUpFrom } from "@/lib/documents/folders";
import { PLACES } from "@/lib/hosts/hosts";
import { type Agent, isListed, listReadings } from "@/lib/model/agents/agent";
import { memoize, uniqueBy } from "@/lib/model/base/collections";
import { isStocktakeError, StocktakeError } from "@/lib/model/base/errors";
import type { Scan } from "@/lib/model/scanning/scan";
import type { Scanner } from "@/lib/scan/scanner";
import type { Workspace } from "./context";
import { listRecordedProjects, type RecordedProject } from "./usage/projects";

const PROJECT_MARKS = PLACES.flatMap((places) => [places.projectFolder ?? [], places.projectMarks ?? []].flat());

/** In place of a folder, as a key. */
const WHOLE = "";
const scanners = memoize((_: Scanner) => new Map<string, Scanner>());
const projectScans = memoize((_: Scan) => new Map<string, Scan[] | null>());

export function listOtherProjects(workspace: Workspace): RecordedProject[] {
  const here = workspace.scanner.context().disk.realPath(workspace.scan.target.path);
  return listRecordedProjects(workspace).filter((project) => project.path !== here);
}

/** What a session in `project` is offered by the project itself. Null if that cannot be read. */
export function findOwnAgents(workspace: Workspace, project: string): Agent[] | null {
  const agents = findProjectScans(workspace, project)?.flatMap((scan) => listReadings(scan.agents));
  return agents?.filter((agent) => agent.scope === "project" && isListed(agent)) ?? null;
}

/** The other recorded projects' own files, each folder once. */
export function scanOtherProjects(workspace: Workspace): Scan[] {
  const scans = listOtherProjects(workspace).flatMap((project) => findProjectScans(workspace, project.path) ?? []);
  return uniqueBy(scans, ({ target }) => target.path);
}

/** For all that loads in the named project, from every scope. */
export function findWholeScanner({ scanner, scan, options, environment }: Workspace): Scanner {
  const known = scanners(scanner).get(WHOLE);
  const whole = known ?? scanner.createAnother({ ...options, dir: null }, { ...environment, cwd: scan.target.path });
  scanners(scanner).set(WHOLE, whole);
  return whole;
}

function findProjectScans(workspace: Workspace, project: string): Scan[] | null {
  const known = projectScans(workspace.scan);
  if (!known.has(project)) known.set(project, scanProject(workspace, project));
  return known.get(project) ?? null;
}

function scanProject(workspace: Workspace, project: string): Scan[] | null {
  try {
    return findMarkedFolders(workspace, project).map((dir) => {
      const { scanner, options, environment } = workspace;
      const another = scanners(scanner).get(dir) ?? scanner.createAnother({ ...options, dir }, environment);
      scanners(scanner).set(dir, another);
      return another.scan();
    });
  } catch (error) {
    if (isStocktakeError(error)) return null;
    throw error;
  }
}

/** Up to the repository's root. A folder without a host's mark would be searched whole, as a plain one. */
function findMarkedFolders({ scanner, environment }: Workspace, project: string): string[] {
  const { disk } = scanner.context();
  const home = environment.home && disk.realPath(environment.home);
  const marked: string[] = [];
  for (const folder of foldersUpFrom(project)) {
    const has = (name: string): boolean => disk.kindOf(path.join(folder, name)) !== null;
    if (folder === home) break;
    if (PROJECT_MARKS.some(has)) marked.push(folder);
    if (has(".git")) break;
  }
  return marked;
}

/** As if the command had been started in `project`, without a folder. It shares the database of `start`. */
export function openProjectWorkspace(start: Workspace, project: string): Workspace {
  const { ledger, usageLogs } = start.options;
  const resolve = (file: string): string => path.resolve(start.environment.cwd, file);
  const options = {
    ...start.options,
    ...(ledger !== undefined && { ledger: resolve(ledger) }),
    ...(usageLogs && { usageLogs: usageLogs.map(resolve) }),
    dir: null,
    openedFrom: start.scan.target.path,
  };
  const environment = { ...start.environment, cwd: project };
  const scanner = start.scanner.createAnother(options, environment);
  return { ...start, options, environment, scanner, scan: scanner.scan(), usageProgress: null, ledgerProblems: [] };
}

export function requireRecordedProject(workspace: Workspace, project: string): void {
  if (listRecordedProjects(workspace).some((each) => each.path === project)) return;
  throw new StocktakeError("not-found", "That project is no longer there. Rescan to see the current list.");
}
