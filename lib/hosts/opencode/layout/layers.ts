import path from "node:path";
import { chooseProjectRoot, foldersUpFrom } from "@/lib/documents/folders";
import type { Scope } from "@/lib/model/agents/agent";
import type { Environment } from "@/lib/model/scanning/disk";
import type { ScanContext } from "@/lib/model/scanning/host";
import type { Root } from "@/lib/model/scanning/scan";
import type { Version } from "../catalog/catalog";
import { CONFIG_NAMES, SLIM_CONFIG_NAMES } from "./places";

export const INLINE_VARIABLE = "OPENCODE_CONFIG_CONTENT";

/** Whose a file is. */
export interface Place {
  scope: Scope;
  root: Root;
  /** The folder that holds, or would hold, its agents, skills and plugin settings. */
  folder: string;
}

export interface Layer {
  kind: "config" | "markdown" | "inline";
  path: string;
  place: Place;
}

/** Where the audited files may be. */
export interface Layout {
  /** Weakest first. */
  layers: Record<Version, Layer[]>;
  /** Where oh-my-opencode-slim looks. It takes the first user folder that has a config. */
  slim: { user: Place[]; project: Place | null; only?: string };
  /** The global folder, if it is in view. */
  global: Place | null;
  /** False for one folder or file: layers out of view may complete what it says. */
  isWhole: boolean;
}

/** Null for a target that holds nothing of OpenCode's. */
export function findLayout(context: ScanContext): Layout | null {
  const { target } = context;
  switch (target.kind) {
    case "everywhere":
      return everywhere(context);
    case "project": {
      const place = projectPlace(target.path, target.root);
      const layers = [...configsIn(target.path, place), ...layersIn(place)];
      return { layers: { 1: layers, 2: layers }, slim: { user: [], project: place }, global: null, isWhole: false };
    }
    case "host-root": {
      if (target.host !== "opencode") return null;
      const global = userPlace(target.path, target.path);
      const layers = { 1: [oldGlobalConfig(global), ...layersIn(global)], 2: layersIn(global) };
      return { layers, slim: { user: [global], project: null }, global, isWhole: false };
    }
    case "file":
      return loneFile(target.path, target.root);
    default:
      return null;
  }
}

function loneFile(file: string, root: string): Layout | null {
  const name = path.basename(file);
  const place: Place = { scope: "project", root: { path: root, base: root }, folder: path.dirname(file) };
  const rest = { global: null, isWhole: false };
  if (SLIM_CONFIG_NAMES.includes(name))
    return { ...rest, layers: { 1: [], 2: [] }, slim: { user: [], project: place, only: name } };
  if (!CONFIG_NAMES.includes(name)) return null;
  const layers: Layer[] = [{ kind: "config", path: file, place }];
  return { ...rest, layers: { 1: layers, 2: layers }, slim: { user: [], project: null } };
}

function everywhere({ disk, environment }: ScanContext): Layout {
  const { cwd, home, variables } = environment;
  const globalFolder = path.resolve(cwd, variables.XDG_CONFIG_HOME || path.join(home ?? "", ".config"), "opencode");
  const global = userPlace(globalFolder, globalFolder);
  const usersAt = (folder: string | null | undefined): Place[] =>
    folder ? [userPlace(path.resolve(cwd, folder), globalFolder)] : [];

  function placeProject(project: string): Place {
    const folder = path.join(project, ".opencode");
    if (project === home || project === globalFolder) return userPlace(folder, globalFolder);
    return projectPlace(project, chooseProjectRoot(project, folder, disk));
  }

  const upwards = foldersUpFrom(cwd).map((project) => ({ project, place: placeProject(project) }));
  const top = upwards.findIndex(({ project }) => disk.kindOf(path.join(project, ".git")) !== null);
  const inRepository = top === -1 ? upwards : upwards.slice(0, top + 1);
  const custom = usersAt(variables.OPENCODE_CONFIG_DIR);
  const named: Layer[] = variables.OPENCODE_CONFIG
    ? [{ kind: "config", path: path.resolve(cwd, variables.OPENCODE_CONFIG), place: global }]
    : [];
  const strongest: Layer[] = [
    { kind: "inline", path: `$${INLINE_VARIABLE}`, place: global },
    ...configsIn(findManagedFolder(environment), { ...global, scope: "managed" }),
  ];

  const first = [
    oldGlobalConfig(global),
    ...configsIn(globalFolder, global),
    ...named,
    ...inRepository.toReversed().flatMap(({ project, place }) => configsIn(project, place)),
    ...layersIn(global),
    ...inRepository.flatMap(({ place }) => layersIn(place)),
    ...[...usersAt(home && path.join(home, ".opencode")), ...custom].flatMap(layersIn),
    ...strongest,
  ];
  const second = [
    ...[global, ...custom].flatMap(layersIn),
    ...named,
    ...upwards.toReversed().flatMap(({ project, place }) => configsIn(project, place)),
    ...upwards.toReversed().flatMap(({ place }) => layersIn(place)),
    ...strongest,
  ];
  const slim = { user: [...custom, global], project: placeProject(cwd) };
  return { layers: { 1: onceEach(first), 2: onceEach(second) }, slim, global, isWhole: true };
}

function userPlace(folder: string, root: string): Place {
  return { scope: "user", root: { path: root, base: null }, folder };
}

function projectPlace(project: string, root: string): Place {
  return { scope: "project", root: { path: root, base: project }, folder: path.join(project, ".opencode") };
}

function configsIn(folder: string, place: Place): Layer[] {
  return CONFIG_NAMES.map((name) => ({ kind: "config", path: path.join(folder, name), place }));
}

function layersIn(place: Place): Layer[] {
  return [...configsIn(place.folder, place), { kind: "markdown", path: place.folder, place }];
}

function oldGlobalConfig(place: Place): Layer {
  return { kind: "config", path: path.join(place.folder, "config.json"), place };
}

/** A file that two routes lead to keeps its first position. */
function onceEach(layers: readonly Layer[]): Layer[] {
  return layers.filter((layer, index) => layers.findIndex((other) => other.path === layer.path) === index);
}

function findManagedFolder({ cwd, platform, variables }: Environment): string {
  const systemFolders = new Map([
    ["darwin", "/Library/Application Support"],
    ["win32", variables.ProgramData || "C:\\ProgramData"],
  ]);
  return path.resolve(
    cwd,
    variables.AGENT_STOCKTAKE_MANAGED_DIR || (systemFolders.get(platform) ?? "/etc"),
    "opencode",
  );
}
