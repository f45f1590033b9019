import path from "node:path";
import type { ScanContext } from "@/lib/model/scanning/host";
import type { Companion } from "@/lib/model/scanning/scan";
import { folderCompanions, looseSkill, pluginCompanions } from "./companions";
import { type ConfigFolder, findConfigFolders, userFolderOf } from "./folders";
import { checkoutPlugins, installedPlugins, type Plugins } from "./plugins";
import { readSettings, readSettingsFiles, type Settings } from "./settings";
import { findSkillPlugins } from "./skill-plugins";
import { folderSource, looseSource, pluginSource, SKILL_FILE, type Source } from "./sources";

/** Everything around the agents that a target takes in. */
export interface Harness extends Plugins {
  folders: ConfigFolder[];
  settings: Settings;
  /** Strongest first. */
  sources: Source[];
  companions: Companion[];
}

export function readHarness(context: ScanContext): Harness {
  const { disk, target } = context;
  const withAgents = findConfigFolders(context);
  const folders = withAgents.filter((folder) => !folder.lendsAgentsOnly);
  const settings = loadSettings(folders, context);
  const { plugins, problems } = loadPlugins(folders, settings, context);
  const pluginRoot = target.kind === "checkout" ? { path: target.root, base: target.path } : userFolderOf(context).root;
  const loose = target.kind === "plain" || target.kind === "file" ? [looseSource(context)] : [];
  const isSkill = (file: { path: string }): boolean => path.basename(file.path) === SKILL_FILE;

  const sources = [
    ...withAgents.map((folder) => folderSource(folder, disk)),
    ...plugins.map((plugin) => pluginSource(plugin, plugin.root ?? pluginRoot, disk)),
    ...loose.map((source) => ({ ...source, files: source.files.filter((file) => !isSkill(file)) })),
  ];
  const companions = [
    ...folders.flatMap((folder) => folderCompanions(folder, disk)),
    ...plugins.filter((plugin) => !plugin.off).flatMap((plugin) => pluginCompanions(plugin, disk)),
    ...loose.flatMap((source) => source.files.filter(isSkill).map((file) => looseSkill(file.path, disk))),
  ];
  return {
    folders,
    settings,
    plugins,
    sources,
    companions: [...new Map(companions.map((companion) => [companion.path, companion])).values()],
    problems: [...settings.problems, ...problems, ...sources.flatMap((source) => source.problems)],
  };
}

export function loadSettings(folders: readonly ConfigFolder[], { disk }: ScanContext): Settings {
  const files = folders.filter((folder) => folder.holdsSettings).flatMap((folder) => readSettingsFiles(folder, disk));
  return readSettings(files, disk);
}

/** The audited folders and the user's, which is in force beside them even when it is not audited. */
export function foldersInForce({ folders }: Harness, context: ScanContext): ConfigFolder[] {
  return folders.some((folder) => folder.scope === "user") ? folders : [...folders, userFolderOf(context)];
}

function loadPlugins(folders: readonly ConfigFolder[], settings: Settings, context: ScanContext): Plugins {
  const { kind, path: place } = context.target;
  if (kind === "checkout") return checkoutPlugins(place, context.disk);
  const amongSkills = findSkillPlugins(folders, settings, context);
  if (kind !== "everywhere") return amongSkills;
  const installed = installedPlugins(place, settings, context);
  return {
    plugins: [...installed.plugins, ...amongSkills.plugins],
    problems: [...installed.problems, ...amongSkills.problems],
  };
}
