import path from "node:path";
import { foldersUpFrom } from "@/lib/documents/folders";
import type { Disk, Walk } from "@/lib/model/scanning/disk";
import type { ScanContext } from "@/lib/model/scanning/host";
import { PROJECT_FILE } from "./places";

/** The Salesforce CLI keeps copies of deployed files here. */
const CLI_CACHE = /(^|\/)\.(sf|sfdx)\//;

export interface Found extends Walk {
  /** The folder that `files` are relative to. */
  base: string;
  root: string;
}

/** Null where the target gives no cause to look. Most scans end here, without a walk. */
export function findScripts(context: ScanContext): Found | null {
  const { disk, target, options, environment } = context;
  const walked = (base: string, root: string): Found => {
    const { files, problems } = disk.walk(base, isScript);
    return { base, root, problems, files: files.filter((file) => !CLI_CACHE.test(file)) };
  };

  if (target.kind === "file") return isScript(target.path) ? oneFile(context) : null;
  if (target.kind === "everywhere") {
    const project = projectAround(target.path, disk);
    return project === null ? null : walked(project, rootOfProject(project, context));
  }
  if (target.kind === "plain") return walked(target.path, target.root);

  // Below, `target.path` can be the parent of what was named: a folder called `agents` passes for the default host's.
  const named = path.resolve(environment.cwd, options.dir ?? "");
  if (target.kind === "project" && isProject(target.path, disk)) return walked(target.path, target.root);
  if (isProject(named, disk)) return walked(named, target.root);
  const files = disk.list(named).filter(isScript);
  if (target.kind === "config-root" && [...files, ...disk.list(path.join(named, "agents"))].some(isScript)) {
    return walked(named, target.root);
  }
  return files.length > 0 ? { base: named, root: target.root, files, problems: [] } : null;
}

/** A file in a project follows that project's rule levels, as the editor hook needs. */
function oneFile(context: ScanContext): Found {
  const { target, disk } = context;
  const project = projectAround(target.root, disk);
  const base = project ?? target.root;
  const file = path.relative(base, target.path).split(path.sep).join("/");
  return { base, root: project === null ? target.root : rootOfProject(project, context), files: [file], problems: [] };
}

function isScript(name: string): boolean {
  return path.extname(name).toLowerCase() === ".agent";
}

function isProject(folder: string, disk: Disk): boolean {
  return disk.kindOf(path.join(folder, PROJECT_FILE)) === "file";
}

function projectAround(folder: string, disk: Disk): string | null {
  return foldersUpFrom(folder).find((each) => isProject(each, disk)) ?? null;
}

/** The root that naming the project would give, so that a verdict is found however the scan began. */
function rootOfProject(project: string, { disk, target, places }: ScanContext): string {
  const candidates = places.flatMap(({ projectFolder }) => projectFolder ?? []).map((name) => path.join(project, name));
  return candidates.find((folder) => folder !== target.userRoot && disk.kindOf(folder) !== null) ?? project;
}
