import path from "node:path";
import { foldersUpFrom } from "@/lib/documents/folders";
import { PLACES } from "@/lib/hosts/hosts";
import type { Disk, Environment } from "@/lib/model/scanning/disk";
import { ownFolders, type Places } from "@/lib/model/scanning/host-profile";
import type { Target } from "@/lib/model/scanning/scan";
import { findUserRoot, hasUnrelatedAgentsFolder, resolveTarget } from "./target";

/** A folder to scan so that a path in it is read as its host would read it. */
export interface Layout {
  dir: string;
  /** False where only a folder called `agents` or `skills` speaks for it. */
  isCertain: boolean;
}

const HOST_FOLDERS = new Set(PLACES.flatMap(ownFolders));
const MARKS = PLACES.flatMap((places) => places.treeMarks ?? []);
/** The files of a host with a shared folder have names that other programs use too, and count only inside it. */
const KNOWN_BY_NAME = PLACES.filter((places) => places.sharedFolder === undefined);
const CONFIGS = KNOWN_BY_NAME.flatMap((places) => places.configs?.names ?? []);
export const EXTENSIONS = KNOWN_BY_NAME.flatMap((places) => places.extension ?? []);
const SELF_CONTAINED: ReadonlySet<Target["kind"]> = new Set(["project", "checkout", "host-root"]);

/** The layouts that `given`, which exists, may belong to: the certain ones first, and of those the nearest. */
export function layoutsAround(given: string, environment: Environment, disk: Disk): Layout[] {
  const kindOf = (dir: string): Target["kind"] => resolveTarget(dir, environment, disk).kind;
  if (SELF_CONTAINED.has(kindOf(given))) return [{ dir: given, isCertain: true }];

  const userFolders = [
    findUserRoot(environment),
    ...PLACES.flatMap(({ userFolder }) => userFolder?.locate?.(environment) ?? []),
  ].map((folder) => disk.realPath(folder));
  const folders = foldersUpFrom(disk.kindOf(given) === "folder" ? given : path.dirname(given));
  const certain = folders.filter(
    (folder) =>
      HOST_FOLDERS.has(path.basename(folder)) ||
      userFolders.includes(disk.realPath(folder)) ||
      MARKS.some((mark) => disk.kindOf(path.join(folder, mark)) !== null),
  );
  if (CONFIGS.includes(path.basename(given))) certain.unshift(path.dirname(given));
  const likely = folders.flatMap((folder) => {
    if (path.basename(folder) === "agents") return hasUnrelatedAgentsFolder(path.dirname(folder), disk) ? [] : [folder];
    return ["agent", "skills"].includes(path.basename(folder)) ? [path.dirname(folder)] : [];
  });

  return [
    ...certain.map((dir) => ({ dir, isCertain: true })),
    ...likely.map((dir) => ({ dir, isCertain: false })),
  ].filter(({ dir }) => kindOf(dir) !== "plain");
}

export function mayBeDefinition(file: string, environment: Environment, disk: Disk): boolean {
  if (EXTENSIONS.includes(path.extname(file)) || CONFIGS.includes(path.basename(file))) return true;
  if (PLACES.some((places) => isInOwnFolder(file, places, environment))) return true;
  const read = file.endsWith(".md") ? disk.read(file) : null;
  if (!read?.ok) return false;

  const layouts = layoutsAround(file, environment, disk);
  // Documentation has folders called `agents` too, but its pages have a title where a definition has a name.
  if (/^name:/m.test(read.text)) return layouts.length > 0;
  const isInAgentFolder = file.split(path.sep).some((part) => PLACES.some((each) => each.agentFolders?.includes(part)));
  return isInAgentFolder && layouts.some((layout) => layout.isCertain);
}

function isInOwnFolder(file: string, places: Places, environment: Environment): boolean {
  if (path.extname(file) !== places.extension) return false;
  const users = places.userFolder?.locate?.(environment);
  return foldersUpFrom(path.dirname(file)).some(
    (folder) => folder === users || path.basename(folder) === places.sharedFolder,
  );
}
