import path from "node:path";
import { foldersUpFrom } from "@/lib/documents/folders";
import type { HostId } from "@/lib/model/agents/agent";
import { memoize, unique } from "@/lib/model/base/collections";
import type { Environment } from "@/lib/model/scanning/disk";
import type { ScanContext } from "@/lib/model/scanning/host";
import { findAgentFolder, listSharedMarks, type Places } from "@/lib/model/scanning/host-profile";
import type { Home } from "./reading";

export interface KitPlaces extends Places {
  sharedFolder: string;
  userFolder: NonNullable<Places["userFolder"]> & { locate(environment: Environment): string };
}

/** The host's folders that the target puts in view. */
export interface Homes {
  user: Home | null;
  /** Strongest first. */
  projects: Home[];
  /** A plugin's checkout that was named itself. */
  checkout: Home | null;
  /** False for a named folder, which is read as on a machine that trusts it and has no settings of its own. */
  isWhole: boolean;
}

interface Seeker {
  id: HostId;
  places: KitPlaces;
  listProjects(context: ScanContext): string[];
}

/** Null where the host is not in use. */
export function findHomes(host: Seeker, context: ScanContext): Homes | null {
  const { disk, environment, options, target } = context;
  const { places } = host;
  const userFolder = places.userFolder.locate(environment);
  const user: Home = { path: userFolder, scope: "user", root: { path: userFolder, base: null } };
  const folders = listFolders(host, context);
  const isAskedFor = options.hosts?.includes(host.id) ?? false;
  const hasAgents = (folder: string): boolean =>
    listSharedMarks(places).some((mark) => disk.kindOf(path.join(folder, mark)) !== null);
  if (!isAskedFor && disk.kindOf(userFolder) !== "folder" && !folders.some(hasAgents)) return null;

  const isUsers = (folder: string): boolean =>
    disk.realPath(folder) === disk.realPath(userFolder) ||
    (path.basename(folder) === places.userFolder.name && places.userFolder.name !== places.sharedFolder);
  const isPlugin = (folder: string): boolean =>
    places.userFolder.isLike(path.basename(folder), disk.list(folder), () => false);
  const isWhole = target.kind === "everywhere";
  const homes: Homes = { user: isWhole ? user : null, projects: [], checkout: null, isWhole };
  for (const folder of folders) {
    const root = isWhole ? folder : target.root;
    const isShared = path.basename(folder) === places.sharedFolder;
    if (isUsers(folder) || !(isShared || isPlugin(folder)))
      homes.user ??= { path: folder, scope: "user", root: { path: root, base: null } };
    else if (isShared)
      homes.projects.push({ path: folder, scope: "project", root: { path: root, base: path.dirname(folder) } });
    else homes.checkout = { path: folder, scope: "plugin", root: { path: root, base: folder } };
  }
  return homes;
}

function listFolders({ id, places, listProjects }: Seeker, context: ScanContext): string[] {
  const { target } = context;
  const inProject = (project: string): string => path.join(project, places.sharedFolder);
  const around = (files: readonly string[]): string[] =>
    unique(files.flatMap((file) => findAgentFolder(places, file) ?? []).map((folder) => path.dirname(folder)));
  switch (target.kind) {
    case "everywhere":
      return listProjects(context).map(inProject);
    case "host-root":
      return target.host === id ? [target.path] : [];
    case "file":
      return around([target.path]);
    case "plain":
      return around(listPlainFiles(context));
    case "config-root":
      return context.disk.kindOf(inProject(target.path)) === "folder" ? [inProject(target.path)] : [];
    default:
      return [inProject(target.path)];
  }
}

/** One walk serves every host. */
const listPlainFiles = memoize(({ disk, target, places }: ScanContext): string[] => {
  const extensions = places.map(({ extension = ".md" }) => extension);
  const { files } = disk.walk(target.path, (name) => extensions.includes(path.extname(name)));
  return files.map((file) => path.join(target.path, file));
});

/** The folder of another host that stands beside `home`. Its agents keep that host's ids and ledger. */
export function borrowHome(home: Home, name: string, lender: HostId, { target }: ScanContext): Home {
  const folder = path.join(path.dirname(home.path), name);
  const root = target.kind === "everywhere" ? { ...home.root, path: folder } : home.root;
  return { path: folder, scope: home.scope, root, lender };
}

/** From the working directory up to the repository's root, or null outside a repository. */
export function climbToRepository({ disk, environment }: ScanContext): string[] | null {
  const folders = foldersUpFrom(environment.cwd);
  const top = folders.findIndex((folder) => disk.kindOf(path.join(folder, ".git")) !== null);
  return top === -1 ? null : folders.slice(0, top + 1);
}

export function isHomeFolder(folder: string, { disk, environment }: ScanContext): boolean {
  return environment.home !== null && disk.realPath(folder) === disk.realPath(environment.home);
}
