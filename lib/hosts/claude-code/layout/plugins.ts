import path from "node:path";
import { z } from "zod";
import { isInside } from "@/lib/documents/folders";
import { displayPath } from "@/lib/model/base/paths";
import type { Disk } from "@/lib/model/scanning/disk";
import type { ScanContext } from "@/lib/model/scanning/host";
import type { Root, ScanProblem } from "@/lib/model/scanning/scan";
import { type JsonFile, jsonReader, reportFault } from "./json-files";
import type { Settings } from "./settings";

const paths = z.union([z.string().transform((one) => [one]), z.array(z.string())]);
const lenientPaths = paths.optional().catch(undefined);

export const readManifest = jsonReader(
  z.object({
    name: z.string().min(1).optional(),
    defaultEnabled: z.boolean().optional().catch(undefined),
    agents: paths.optional(),
    skills: lenientPaths,
    commands: lenientPaths,
  }),
);
const readMarketplace = jsonReader(
  z.object({
    metadata: z.object({ pluginRoot: z.string().optional() }).optional(),
    plugins: z.array(z.object({ name: z.string(), source: z.unknown(), agents: lenientPaths })),
  }),
);
const readKnownMarketplaces = jsonReader(
  z.record(z.string(), z.object({ source: z.object({ source: z.string() }), installLocation: z.string() }).partial()),
);

const installSchema = z.object({
  scope: z.string().default("user"),
  installPath: z.string(),
  projectPath: z.string().optional(),
  entryDeclarations: z.object({ relativeSource: z.string().optional(), agents: lenientPaths }).optional(),
});
type Install = z.infer<typeof installSchema>;

// The first version of the file had one install per plugin, not a list.
const installsSchema = z.preprocess((installs) => [installs].flat(), z.array(installSchema));
const readInstalled = jsonReader(z.object({ plugins: z.record(z.string(), installsSchema).default({}) }));

export interface Plugin {
  /** The prefix of its agents' names. */
  name: string;
  /** Its key in `enabledPlugins`; null for one that is not installed from a marketplace. */
  key: string | null;
  folder: string;
  manifestPath: string;
  /** The manifest's list, which replaces `agents/`. */
  listedAgents: string[] | null;
  /** The marketplace entry's list, which adds to it. */
  entryAgents: string[];
  skillFolders: string[];
  commandFolders: string[];
  editable: boolean;
  /** Whose ledger its agents go in, for one that lies in a project. */
  root?: Root;
  /** Why none of its agents is offered. */
  off: { status: "disabled" | "not-loaded"; reason: string } | null;
}

export interface Plugins {
  plugins: Plugin[];
  problems: ScanProblem[];
}

type PluginSeed = Pick<Plugin, "name" | "key" | "folder" | "editable" | "off" | "root"> & {
  entryAgents?: string[] | undefined;
};

function findPluginsRoot({ environment, target }: ScanContext): string {
  const moved = environment.variables.CLAUDE_CODE_PLUGIN_CACHE_DIR?.replace(/^~(?=$|[\\/])/, environment.home ?? "~");
  return path.resolve(environment.cwd, moved || path.join(target.userRoot, "plugins"));
}

/** The plugins that are installed for the user or for `project`, switched on or not. */
export function installedPlugins(project: string, settings: Settings, context: ScanContext): Plugins {
  const { disk } = context;
  const installedPath = path.join(findPluginsRoot(context), "installed_plugins.json");
  const installed = readInstalled(installedPath, disk);
  const markets = readKnownMarketplaces(path.join(findPluginsRoot(context), "known_marketplaces.json"), disk);
  const problems = [
    ...unknownPlugins(installed, "The agents of installed plugins are left out."),
    ...unknownPlugins(markets, "Plugins are read from their cached copies, which may be out of date."),
  ];
  const marketplaces = new Map(markets.status === "ok" ? Object.entries(markets.value) : []);
  const seeds: PluginSeed[] = [];

  for (const [key, installs] of Object.entries(installed.status === "ok" ? installed.value.plugins : {})) {
    const chosen = installFor(project, installs, disk);
    if (!chosen) continue;
    const [name = key, marketName = ""] = key.split(/@(?=[^@]*$)/);
    const market = marketplaces.get(marketName);
    const { relativeSource, agents } = chosen.install.entryDeclarations ?? {};
    // The host reads a local marketplace where it lies, and ignores the copy that it made.
    const local = market?.source?.source === "directory" ? market.installLocation : undefined;
    const source = local === undefined ? undefined : sourceIn(local, name, relativeSource, disk);
    const folder = source ?? path.resolve(findPluginsRoot(context), chosen.install.installPath);
    const reason = chosen.applies ? switchedOff(key, settings, context) : installedAbove(key, chosen.install, context);

    if (disk.kindOf(folder) === "folder") {
      const off = reason === null ? null : { status: "disabled" as const, reason };
      seeds.push({ name, key, folder, editable: false, off, entryAgents: agents });
    } else if (reason === null) {
      const message = `The plugin ${key} should be in ${folder}, which does not exist. Its agents are left out. Install it again.`;
      problems.push({ path: installedPath, line: null, message, unknownScope: "plugin" });
    }
  }
  return openAll(seeds, problems, disk);
}

/** The plugin that a folder is, and those that its marketplace file keeps inside it. */
export function checkoutPlugins(checkout: string, disk: Disk): Plugins {
  const marketplace = readMarketplace(marketplacePathOf(checkout), disk);
  const seeds = new Map<string, PluginSeed>();
  const add = (name: string, folder: string, entryAgents: string[] = []): void => {
    const earlier = seeds.get(folder);
    const all = [...(earlier?.entryAgents ?? []), ...entryAgents];
    seeds.set(folder, { name: earlier?.name ?? name, key: null, folder, editable: true, off: null, entryAgents: all });
  };
  for (const entry of readLocalEntries(checkout, marketplace)) add(entry.name, entry.folder, entry.agents);
  if (disk.kindOf(manifestPathOf(checkout)) !== null) add(path.basename(checkout), checkout);
  // A plugin that is not listed yet, or whose list cannot be read, is still worth auditing.
  for (const folder of subfoldersWithManifest(path.join(checkout, "plugins"), disk)) add(path.basename(folder), folder);
  return openAll([...seeds.values()], unknownPlugins(marketplace, "The plugins that it lists may be left out."), disk);
}

function readLocalEntries(
  checkout: string,
  marketplace: ReturnType<typeof readMarketplace>,
): { name: string; folder: string; agents: string[] | undefined }[] {
  if (marketplace.status !== "ok") return [];
  const { metadata, plugins } = marketplace.value;
  return plugins.flatMap(({ name, source, agents }) => {
    if (typeof source !== "string") return [];
    const folder = path.resolve(checkout, source.startsWith(".") ? "" : (metadata?.pluginRoot ?? ""), source);
    return isInside(folder, checkout) ? { name, folder, agents } : [];
  });
}

function sourceIn(market: string, name: string, relativeSource: string | undefined, disk: Disk): string | undefined {
  if (relativeSource !== undefined) return path.resolve(market, relativeSource);
  const entries = readLocalEntries(market, readMarketplace(marketplacePathOf(market), disk));
  return entries.find((entry) => entry.name === name)?.folder;
}

/** The install that counts in `project`; failing that, one for a folder above it, which explains an absence. */
function installFor(project: string, installs: Install[], disk: Disk): { install: Install; applies: boolean } | null {
  const here = disk.realPath(project);
  const placeOf = ({ projectPath }: Install): string => disk.realPath(projectPath ?? "");
  const bound = installs.filter((install) => install.projectPath !== undefined);
  const applying =
    bound.find((install) => placeOf(install) === here) ?? installs.find((install) => !bound.includes(install));
  const install = applying ?? bound.find((each) => isInside(here, placeOf(each)));
  return install ? { install, applies: install === applying } : null;
}

function switchedOff(key: string, settings: Settings, { environment }: ScanContext): string | null {
  const setting = settings.plugins.get(key);
  if (!setting) return `Its plugin is installed, but no settings file has "${key}" in enabledPlugins.`;
  if (setting.enabled) return null;
  return `enabledPlugins["${key}"] is false in ${displayPath(setting.path, environment.home)}.`;
}

function installedAbove(key: string, { projectPath }: Install, { environment }: ScanContext): string {
  return `The plugin ${key} is installed for ${displayPath(projectPath ?? "", environment.home)}, and does not load in its subfolders.`;
}

export function subfoldersWithManifest(parent: string, disk: Disk): string[] {
  const folders = disk.list(parent).map((name) => path.join(parent, name));
  return folders.filter((folder) => disk.kindOf(manifestPathOf(folder)) !== null);
}

export function openAll(seeds: PluginSeed[], problems: ScanProblem[], disk: Disk): Plugins {
  const opened = seeds.map((seed) => openPlugin(seed, disk));
  return {
    plugins: opened.map(({ plugin }) => plugin),
    problems: [...problems, ...opened.flatMap((each) => each.problems)],
  };
}

export function openPlugin(seed: PluginSeed, disk: Disk): { plugin: Plugin; problems: ScanProblem[] } {
  const manifestPath = manifestPathOf(seed.folder);
  const file = readManifest(manifestPath, disk);
  const manifest = file.status === "ok" ? file.value : {};
  const within = (listed: readonly string[] = []): string[] =>
    listed.map((entry) => path.resolve(seed.folder, entry)).filter((entry) => isInside(entry, seed.folder));

  const reason = explainRejection(manifest.agents ?? []);
  const plugin: Plugin = {
    ...seed,
    name: manifest.name ?? seed.name,
    manifestPath,
    listedAgents: manifest.agents ? within(manifest.agents) : null,
    entryAgents: within(seed.entryAgents),
    skillFolders: within(["skills", ...(manifest.skills ?? [])]),
    commandFolders: within(["commands", ...(manifest.commands ?? [])]),
    off: seed.off ?? (reason === null ? null : { status: "not-loaded", reason }),
  };
  const effect = "The plugin's agents are shown as if it had no manifest, and may not load at all.";
  return { plugin, problems: seed.off ? [] : unknownPlugins(file, effect) };
}

function explainRejection(agents: readonly string[]): string | null {
  const folder = agents.find((entry) => !entry.endsWith(".md"));
  if (folder !== undefined)
    return `Its plugin.json has "${folder}" under agents, where only .md files may stand. List each file, or remove the key.`;
  const bare = agents.find((entry) => !entry.startsWith("./"));
  if (bare === undefined) return null;
  return `Its plugin.json has "${bare}" under agents, where each path must start with "./". Write it so, from the plugin's folder.`;
}

function unknownPlugins(file: JsonFile<unknown>, effect: string): ScanProblem[] {
  return reportFault(file, effect).map((problem) => ({ ...problem, unknownScope: "plugin" }));
}

export function manifestPathOf(folder: string): string {
  return path.join(folder, ".claude-plugin", "plugin.json");
}

function marketplacePathOf(folder: string): string {
  return path.join(folder, ".claude-plugin", "marketplace.json");
}
