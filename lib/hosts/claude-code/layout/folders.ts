import path from "node:path";
import { foldersUpFrom } from "@/lib/documents/folders";
import type { Scope } from "@/lib/model/agents/agent";
import type { Environment } from "@/lib/model/scanning/disk";
import type { ScanContext } from "@/lib/model/scanning/host";
import type { Root } from "@/lib/model/scanning/scan";
import { places } from "./places";
import { findRepository } from "./repository";

const MANAGED_BASES = new Map([
  ["darwin", "/Library/Application Support/ClaudeCode"],
  ["win32", "C:\\Program Files\\ClaudeCode"],
]);

/** A folder laid out like `~/.claude`. */
export interface ConfigFolder {
  path: string;
  scope: Scope;
  root: Root;
  /** The host reads agents from parent folders too, but settings from the working directory alone. */
  holdsSettings: boolean;
  /** For the working directory's folder: the roots of its repository, whose local settings are in force too. */
  repositoryRoots?: string[];
  /** The main checkout's folder, from which a worktree takes agents and nothing else. */
  lendsAgentsOnly?: boolean;
}

/** The folders that are audited, strongest first. */
export function findConfigFolders(context: ScanContext): ConfigFolder[] {
  const { target, environment } = context;
  switch (target.kind) {
    case "everywhere":
      return [managedFolderOf(context), ...projectsAbove(environment.cwd, context), userFolderOf(context)];
    case "config-root":
      return [{ ...userFolderOf(context), root: { path: target.root, base: null } }];
    case "project":
    case "checkout":
      // Another host's folder was named itself, and its neighbour is no part of it.
      if (isAnotherHosts(path.basename(target.root), context)) return [];
      return [{ ...projectFolderOf(target.path, true), root: { path: target.root, base: target.path } }];
    default:
      return [];
  }
}

/** By name: the command and the dashboard are two bundles, and each has its own `places` object. */
function isAnotherHosts(name: string, context: ScanContext): boolean {
  return name !== places.projectFolder && context.places.some(({ projectFolder }) => projectFolder === name);
}

export function userFolderOf({ target }: ScanContext): ConfigFolder {
  return { path: target.userRoot, scope: "user", root: { path: target.userRoot, base: null }, holdsSettings: true };
}

export function findManagedBase({ cwd, platform, variables }: Environment): string {
  return path.resolve(
    cwd,
    variables.AGENT_STOCKTAKE_MANAGED_DIR || (MANAGED_BASES.get(platform) ?? "/etc/claude-code"),
  );
}

function managedFolderOf(context: ScanContext): ConfigFolder {
  return {
    ...userFolderOf(context),
    path: path.join(findManagedBase(context.environment), ".claude"),
    scope: "managed",
  };
}

function projectFolderOf(project: string, holdsSettings: boolean): ConfigFolder {
  const folder = path.join(project, ".claude");
  return { path: folder, scope: "project", root: { path: folder, base: project }, holdsSettings };
}

/** From the working directory up to the repository's root. The home is never a project. */
function projectsAbove(cwd: string, { disk, environment, target }: ScanContext): ConfigFolder[] {
  const home = environment.home === null ? null : disk.realPath(environment.home);
  const userRoot = disk.realPath(target.userRoot);
  const repository = findRepository(cwd, environment.home, disk);
  const repositoryRoots = repository ? [repository.main ?? [], repository.root].flat() : [];
  const folders: ConfigFolder[] = [];
  for (const project of foldersUpFrom(cwd)) {
    if (disk.realPath(project) === home) break;
    const folder =
      project === cwd ? { ...projectFolderOf(cwd, true), repositoryRoots } : projectFolderOf(project, false);
    const isWorthNaming = project === cwd || disk.kindOf(folder.path) === "folder";
    if (isWorthNaming && disk.realPath(folder.path) !== userRoot) folders.push(folder);
    // In a worktree or a submodule, `.git` is a file.
    if (disk.kindOf(path.join(project, ".git")) !== null) break;
  }
  if (repository?.main && disk.kindOf(path.join(repository.root, ".claude", "agents")) === null)
    folders.push({ ...projectFolderOf(repository.main, false), lendsAgentsOnly: true });
  return folders;
}
