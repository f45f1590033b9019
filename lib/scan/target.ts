import path from "node:path";
import { chooseProjectRoot } from "@/lib/documents/folders";
import { DEFAULT_HOST, HOSTS, PLACES } from "@/lib/hosts/hosts";
import { StocktakeError } from "@/lib/model/base/errors";
import type { Disk, Environment } from "@/lib/model/scanning/disk";
import { isAgentFolder, listSharedMarks, ownFolders, type Places, toDotName } from "@/lib/model/scanning/host-profile";
import type { Target } from "@/lib/model/scanning/scan";

/** A project's root is the first of these that it has. */
const PROJECT_FOLDERS = PLACES.flatMap((places) => places.projectFolder ?? []);
const PROJECT_MARKS = PLACES.flatMap((places) => places.projectMarks ?? []);
const MANIFESTS = PLACES.flatMap((places) => places.manifests ?? []);
/** Frontmatter, or TOML that starts with a field of text. */
const OPENS_AS_AGENT = /^\s*---\n|^(#.*\n|\n)*\w+ *= *["']/;
const ADDRESSES_AGENT = /^(You are |name:|description:)/m;

export const { findUserRoot } = DEFAULT_HOST;

/** Tells what kind of place `dir` is. */
export function resolveTarget(dir: string | null, environment: Environment, disk: Disk): Target {
  const userRoot = findUserRoot(environment);
  if (dir === null) return { kind: "everywhere", path: environment.cwd, root: userRoot, userRoot };
  // An unset shell variable must not pass for the working directory.
  if (dir === "") throw new StocktakeError("usage", "The folder's name is empty. Name a folder, or leave it out.");

  const given = path.resolve(environment.cwd, dir);
  const kind = disk.kindOf(given);
  if (kind === null)
    throw new StocktakeError("not-found", `${given} does not exist. Name a folder of definitions that you may open.`);
  if (kind !== "folder") return { kind: "file", path: given, root: path.dirname(given), userRoot };
  const folder = isAgentsFolder(given, userRoot, disk) ? path.dirname(given) : given;
  const owner = HOSTS.find(({ places }) => isOwnFolder(folder, places, environment, disk));
  if (owner) return { kind: "host-root", host: owner.id, path: folder, root: folder, userRoot };
  return classifyFolder(folder, given, userRoot, disk);
}

function isOwnFolder(folder: string, places: Places, environment: Environment, disk: Disk): boolean {
  if (path.basename(folder) === places.sharedFolder) return hasSharedAgents(path.dirname(folder), places, disk);
  const users = places.userFolder?.locate?.(environment);
  return users !== undefined && disk.realPath(users) === disk.realPath(folder);
}

function hasSharedAgents(project: string, places: Places, disk: Disk): boolean {
  const { sharedFolder } = places;
  if (sharedFolder === undefined) return false;
  return listSharedMarks(places).some((mark) => disk.kindOf(path.join(project, sharedFolder, mark)) !== null);
}

/** A repository can be called `agents` too. */
function isAgentsFolder(folder: string, userRoot: string, disk: Disk): boolean {
  const name = path.basename(folder);
  const parent = path.dirname(folder);
  if (name !== "agents") return PLACES.some((places) => isAgentFolder(places, path.basename(parent), name));
  if (PROJECT_FOLDERS.includes(path.basename(parent)) || disk.realPath(parent) === disk.realPath(userRoot)) return true;
  return ![...MANIFESTS, ...PROJECT_MARKS].some((mark) => disk.kindOf(path.join(folder, mark)) !== null);
}

function classifyFolder(folder: string, given: string, userRoot: string, disk: Disk): Target {
  const at = (name: string): string => path.join(folder, name);
  const has = (name: string): boolean => disk.kindOf(at(name)) !== null;
  const hasFolder = (name: string): boolean => disk.kindOf(at(name)) === "folder";
  const isUserRoot = (candidate: string): boolean => disk.realPath(candidate) === disk.realPath(userRoot);
  const configRoot = (root: string): Target => ({ kind: "config-root", path: root, root, userRoot: root });
  const hostFolder = PROJECT_FOLDERS.find(hasFolder);
  // The default host's agents cannot be there before its folder is, so no ledger of theirs is older than that.
  const project = (top: string, own: string): Target => {
    const isDefaults = own === DEFAULT_HOST.places.projectFolder;
    const root = isDefaults ? path.join(top, own) : chooseProjectRoot(top, path.join(top, own), disk);
    return { kind: "project", path: top, root, userRoot };
  };

  if (isUserRoot(folder)) return configRoot(folder);
  if (PROJECT_FOLDERS.includes(path.basename(folder))) return project(path.dirname(folder), path.basename(folder));
  if (MANIFESTS.some(has)) return { kind: "checkout", path: folder, root: folder, userRoot };
  const holds = (subfolder: string): boolean => holdsDefinitions(at(subfolder), disk);
  const owner = hostFolder
    ? null
    : (HOSTS.find(({ places }) => places.userFolder?.isLike(path.basename(folder), disk.list(folder), holds)) ??
      HOSTS.find(({ places }) => isInDotfiles(folder, places, disk)));
  if (owner) return { kind: "host-root", host: owner.id, path: folder, root: folder, userRoot };
  if (folder !== given) return configRoot(folder);
  if (hostFolder && isUserRoot(at(hostFolder))) return configRoot(userRoot);

  const isMarked = hostFolder !== undefined || PROJECT_MARKS.some(has);
  if (isMarked && (DEFAULT_HOST.places.projectMarks?.some(has) || !holds("agents")))
    return project(folder, hostFolder ?? "");
  if (hasFolder("agents") && !hasUnrelatedAgentsFolder(folder, disk)) return configRoot(folder);
  const isProject = PLACES.some((places) => hasSharedAgents(folder, places, disk)) && !holdsLooseAgents(folder, disk);
  return { kind: isProject ? "project" : "plain", path: folder, root: folder, userRoot };
}

/** Whether the folder is the user's folder of that host, under the name that a dotfiles repository gives it. */
function isInDotfiles(folder: string, places: Places, disk: Disk): boolean {
  const name = path.basename(folder);
  const dotName = toDotName(name);
  if (!places.userFolder || !ownFolders(places).includes(dotName)) return false;
  const has = (entry: string): boolean => disk.kindOf(path.join(folder, entry)) !== null;
  if (dotName !== `.${name}`) return places.configs?.names.some(has) || listFilesOf(folder, places, disk).length > 0;
  // A bare name may be that of a repository, of a folder of clones, or of code or pages about the host.
  if (dotName !== places.userFolder.name || has(".git")) return false;
  return listFilesOf(folder, places, disk).some((each) => {
    const file = disk.read(each);
    return file.ok && OPENS_AS_AGENT.test(file.text) && !/^title:/m.test(file.text);
  });
}

/** The files with that host's ending, in the folders in which it looks for agents. */
export function listFilesOf(folder: string, { agentFolders = [], extension = ".md" }: Places, disk: Disk): string[] {
  return agentFolders.flatMap((name) => {
    const { files } = disk.walk(path.join(folder, name), (file) => file.endsWith(extension));
    return files.map((file) => path.join(folder, name, file));
  });
}

/** A collection of definitions stays one, though it has a few agents of its own to work on it. */
function holdsLooseAgents(folder: string, disk: Disk): boolean {
  const { files } = disk.walk(folder, (name) => name.endsWith(".md") && name !== "SKILL.md");
  return files.some((name) => {
    const file = /(^|\/)\./.test(name) ? null : disk.read(path.join(folder, name));
    return file?.ok && file.text.startsWith("---") && /^name:/m.test(file.text) && /^description:/m.test(file.text);
  });
}

/** Whether a repository's `agents` folder has Markdown that would be misread, and no attempt at a definition. */
export function hasUnrelatedAgentsFolder(folder: string, disk: Disk): boolean {
  const isRepository =
    disk.kindOf(path.join(folder, ".git")) !== null || PLACES.some((places) => hasSharedAgents(folder, places, disk));
  if (!isRepository || toDotName(path.basename(folder).replace(/^\./, "")) === DEFAULT_HOST.places.projectFolder)
    return false;
  const agents = path.join(folder, "agents");
  const { files } = disk.walk(agents, (name) => !name.startsWith("."));
  const pages = files.filter((name) => name.endsWith(".md"));
  // Beside source code, "You are" opens a program's prompt.
  const isProseAlone = pages.length === files.length;
  const hasAttempt = pages.some((name) => {
    const file = disk.read(path.join(agents, name));
    return !file.ok || file.text.trimStart().startsWith("---") || (isProseAlone && ADDRESSES_AGENT.test(file.text));
  });
  return !hasAttempt && pages.some((name) => !/^readme\b/i.test(name));
}

/** A project may have an `agents` folder of its own, with source code and a README. */
function holdsDefinitions(folder: string, disk: Disk): boolean {
  const { files } = disk.walk(folder, (name) => name.endsWith(".md"));
  return files.some((name) => {
    const file = disk.read(path.join(folder, name));
    return !file.ok || file.text.trimStart().startsWith("---");
  });
}
