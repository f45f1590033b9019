import path from "node:path";
import { isInside } from "@/lib/documents/folders";
import { DEFAULT_HOST, PLACES } from "@/lib/hosts/hosts";
import { unique, uniqueBy } from "@/lib/model/base/collections";
import type { ScanContext } from "@/lib/model/scanning/host";
import { listSharedMarks, ownFolders, toDotName } from "@/lib/model/scanning/host-profile";
import type { Target } from "@/lib/model/scanning/scan";
import { resolveTarget } from "../target";

const PROJECT_FOLDERS = PLACES.flatMap((places) => places.projectFolder ?? []);
const OWN_FOLDERS = new Set(PLACES.flatMap(ownFolders));
const AGENT_FOLDERS = new Set(PLACES.flatMap((places) => places.agentFolders ?? []));
const MARKS = PLACES.flatMap((places) => [...(places.manifests ?? []), ...(places.projectMarks ?? [])]);
const MARK_NAMES = new Set(
  [...MARKS, ...PLACES.flatMap((places) => places.configs?.names ?? [])].map((mark) => path.posix.basename(mark)),
);
const ENDINGS = unique(PLACES.map(({ extension = ".md" }) => extension));

/** What lies in these is test data, or someone else's. */
export const NOT_IN_USE = /^(__)?(tests?|fixtures?|test-?data)(__)?$|^(vendor|third[_-]party|\.?venv|\.?worktrees)$/;

/** Whether a file of that name could be a definition, or show a folder to be a host's. */
export function isTelling(name: string): boolean {
  return MARK_NAMES.has(name) || ENDINGS.includes(path.extname(name).toLowerCase());
}

/** A host's folder, as a dotfiles repository may name it too. */
export function isHostsFolder(name: string): boolean {
  return OWN_FOLDERS.has(name) || OWN_FOLDERS.has(toDotName(name));
}

/** The projects, plugins and users' folders below the target, from the files that a walk of it found. */
export function findNestedTargets(files: readonly string[], context: ScanContext): Target[] {
  const { target, disk, environment } = context;
  const projects = new Set<string>();
  const others = new Set<string>();
  for (const file of files) {
    const parts = file.split("/");
    const below = (count: number): string => path.join(target.path, ...parts.slice(0, count));
    const own = parts.findIndex((name, at) => at < parts.length - 1 && opensProjectFolder(name, parts[at + 1] ?? ""));
    const folders = parts.slice(0, own === -1 ? -1 : own);
    if (
      folders.some(
        (name) => NOT_IN_USE.test(name) || (name.startsWith(".") && PLACES.some((each) => each.sharedFolder === name)),
      )
    )
      continue;
    if (own !== -1) projects.add(below(own));
    const mark = own === -1 && MARKS.find((each) => `/${file}`.endsWith(`/${each}`));
    if (mark) others.add(below(parts.length - mark.split("/").length));
    for (const [at, name] of folders.entries()) {
      if (AGENT_FOLDERS.has(name)) others.add(below(at));
      else if (isHostsFolder(name)) others.add(below(at + 1));
    }
  }

  const found = [
    ...[...others].flatMap((folder) => (folder === target.path ? [] : (recognise(folder) ?? []))),
    ...[...projects].map(toProject),
  ].filter((each) => each.path !== target.path && isInside(each.path, target.path));

  function recognise(folder: string): Target | null {
    const inner = resolveTarget(folder, environment, disk);
    const isDefaults = toDotName(path.basename(folder)) === DEFAULT_HOST.places.projectFolder;
    return inner.kind === "plain" || (inner.kind === "config-root" && !isDefaults) ? null : inner;
  }
  function toProject(folder: string): Target {
    const root = PROJECT_FOLDERS.map((name) => path.join(folder, name)).find((each) => disk.kindOf(each) === "folder");
    return { kind: "project", path: folder, root: root ?? folder, userRoot: target.userRoot };
  }

  // A plugin or a user's folder is read whole, with what it keeps inside.
  const wholes = found.filter(({ kind }) => kind !== "project");
  return uniqueBy(found, (each) => `${each.kind} ${each.path}`)
    .filter((each) => !wholes.some((whole) => whole.path !== each.path && isInside(each.path, whole.path)))
    .sort((a, b) => (a.path < b.path ? -1 : Number(a.path > b.path)));
}

function opensProjectFolder(name: string, next: string): boolean {
  return PLACES.some(
    (places) =>
      name === places.projectFolder || (name === places.sharedFolder && listSharedMarks(places).includes(next)),
  );
}
