import path from "node:path";
import { foldersUpFrom, isInside } from "@/lib/documents/folders";
import type { Scope } from "@/lib/model/agents/agent";
import { unique } from "@/lib/model/base/collections";
import type { Problem } from "@/lib/model/base/errors";
import type { Disk } from "@/lib/model/scanning/disk";
import type { ScanContext } from "@/lib/model/scanning/host";
import { findAgentFolder } from "@/lib/model/scanning/host-profile";
import type { Root } from "@/lib/model/scanning/scan";
import type { ConfigFolder } from "./folders";
import { manifestPathOf, openPlugin, type Plugin } from "./plugins";

export const SKILL_FILE = "SKILL.md";

export interface SourceFile {
  path: string;
  /** Relative to its agents folder, with forward slashes. */
  file: string;
  /** A plugin finds a file in `agents/`, is told of it by a list, or passes it over because its list replaces the folder. */
  via: "folder" | "list" | "unlisted";
}

/** One place that agents come from. Two agents in it cannot share a name. */
export interface Source {
  scope: Scope;
  folder: string;
  /** The config folder or plugin around it, where `skills/` and `hooks/` lie. */
  harness: string;
  root: Root;
  plugin: Plugin | null;
  editable: boolean;
  /** A plain folder, which holds other documents as a matter of course. */
  isLoose: boolean;
  files: SourceFile[];
  problems: Problem[];
}

export function folderSource({ path: harness, scope, root }: ConfigFolder, disk: Disk): Source {
  const folder = path.join(harness, "agents");
  return {
    scope,
    folder,
    harness,
    root,
    plugin: null,
    editable: scope !== "managed",
    isLoose: false,
    ...markdownIn(folder, disk),
  };
}

export function pluginSource(plugin: Plugin, root: Root, disk: Disk): Source {
  const folder = path.join(plugin.folder, "agents");
  const found = markdownIn(folder, disk);
  const problems = [...found.problems];
  const via = plugin.listedAgents ? "unlisted" : "folder";
  const files = new Map<string, SourceFile>(found.files.map((file) => [file.path, { ...file, via }]));

  for (const entry of unique([...(plugin.listedAgents ?? []), ...plugin.entryAgents])) {
    const kind = disk.kindOf(entry);
    if (kind === null && !plugin.off) {
      const message = `The plugin lists the agent ${entry}, which does not exist. Correct the path or remove it.`;
      problems.push({ path: plugin.manifestPath, line: null, message });
    }
    const listed = kind === "folder" ? markdownIn(entry, disk).files.map((file) => file.path) : kind ? [entry] : [];
    for (const file of listed.filter((each) => files.get(each)?.via !== "folder"))
      files.set(file, {
        path: file,
        file: slashed(isInside(file, folder) ? folder : plugin.folder, file),
        via: "list",
      });
  }
  const { editable, folder: harness } = plugin;
  return {
    scope: "plugin",
    folder,
    harness,
    root,
    plugin,
    editable,
    isLoose: false,
    files: [...files.values()],
    problems,
  };
}

/** A plain folder or a single file. */
export function looseSource({ disk, target, places }: ScanContext): Source {
  // Those hosts read their folders themselves, wherever they lie.
  const isAnothers = (file: string): boolean => places.some((each) => each.sharedFolder && findAgentFolder(each, file));
  const root = { path: target.root, base: null };
  const loose: Source = {
    scope: "user",
    folder: target.root,
    harness: target.root,
    root,
    plugin: null,
    editable: true,
    isLoose: true,
    files: [],
    problems: [],
  };
  if (target.kind === "plain") {
    const { files, problems } = markdownIn(target.path, disk);
    const passedOver = openCodeProblems(files.map((file) => file.path));
    return {
      ...loose,
      files: files.filter((file) => !isOpenCodes(file.path) && !isAnothers(file.path)),
      problems: [...problems, ...passedOver],
    };
  }
  if (!target.path.endsWith(".md") || isAnothers(target.path)) return loose;
  if (isOpenCodes(target.path)) return { ...loose, problems: openCodeProblems([target.path]) };

  // One file of an agents folder is read by that folder's rules.
  const folder = foldersUpFrom(target.root).find((each) => path.basename(each) === "agents") ?? target.root;
  const harness = path.basename(folder) === "agents" ? path.dirname(folder) : folder;
  const seed = { name: path.basename(harness), key: null, folder: harness, editable: true, off: null };
  const plugin = disk.kindOf(manifestPathOf(harness)) === null ? null : openPlugin(seed, disk).plugin;
  const files = [{ path: target.path, file: slashed(folder, target.path), via: "folder" as const }];
  return { ...loose, scope: plugin ? "plugin" : "user", folder, harness, plugin, isLoose: false, files };
}

function isOpenCodes(file: string): boolean {
  return /[\\/](\.opencode|opencode[\\/](agents?|modes?))[\\/]/.test(file);
}

/** OpenCode names an agent by its path and lets its config override it, so a part of its folder cannot be audited. */
function openCodeProblems(files: readonly string[]): Problem[] {
  const folders = files.flatMap((file) => /^.*[\\/]\.?opencode(?=[\\/](?:agents?|modes?)[\\/])/.exec(file)?.[0] ?? []);
  const message =
    "Its OpenCode agents were not read, since they are read only as a whole. Name this folder to audit them.";
  return unique(folders).map((folder) => ({ path: folder, line: null, message }));
}

function markdownIn(folder: string, disk: Disk): Pick<Source, "files" | "problems"> {
  const { files, problems } = disk.walk(folder, (name) => name.endsWith(".md"));
  return { files: files.map((file) => ({ path: path.join(folder, file), file, via: "folder" })), problems };
}

function slashed(folder: string, file: string): string {
  return path.relative(folder, file).split(path.sep).join("/");
}
