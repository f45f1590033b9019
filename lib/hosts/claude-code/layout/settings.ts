import path from "node:path";
import { z } from "zod";
import type { Scope } from "@/lib/model/agents/agent";
import { unique } from "@/lib/model/base/collections";
import type { Disk } from "@/lib/model/scanning/disk";
import { LIMITS } from "@/lib/model/scanning/limits";
import type { ScanProblem } from "@/lib/model/scanning/scan";
import { DEFAULT_CLEANUP_PERIOD_DAYS } from "../catalog/catalog";
import type { ConfigFolder } from "./folders";
import { jsonReader, reportFault } from "./json-files";
import { findSettingsFault, type SettingsFault } from "./settings-faults";

const readSettingsFile = jsonReader(
  z.object({
    permissions: z.object({ deny: z.array(z.unknown()).nullish() }).nullish(),
    enabledPlugins: z.record(z.string(), z.unknown()).nullish(),
    cleanupPeriodDays: z.number().min(1).optional().catch(undefined),
    autoMemoryEnabled: z.boolean().optional().catch(undefined),
    strictPluginOnlyCustomization: z
      .union([z.boolean(), z.array(z.unknown())])
      .optional()
      .catch(undefined),
    env: z.record(z.string(), z.unknown()).optional().catch(undefined),
  }),
  "{}",
);

const DENY_RULE = /^(?:Agent|Task)(?:\((.+)\))?$/;

interface SettingsFile {
  path: string;
  scope: Scope;
}

interface Denial {
  rule: string;
  path: string;
}

export interface Settings {
  /** By agent name. The host takes the name literally, without wildcards. */
  denied: ReadonlyMap<string, Denial>;
  /** A rule against the launching tool itself. */
  allDenied: Denial | null;
  /** By `name@marketplace`, from the file with the last word. */
  plugins: ReadonlyMap<string, SettingsFile & { enabled: boolean }>;
  /** The managed policy that leaves some parts, or all, to plugins. */
  pluginOnly: { parts: boolean | unknown[]; path: string } | null;
  hasAutoMemory: boolean;
  /** Their `env`, which may hold secrets. */
  variables: Record<string, unknown>;
  cleanupPeriodDays: number;
  /** The files of which the host takes nothing. */
  ignored: { path: string; fault: SettingsFault }[];
  problems: ScanProblem[];
}

/** The settings files that belong to a folder, strongest first. */
export function readSettingsFiles(
  { path: folder, scope, repositoryRoots = [] }: ConfigFolder,
  disk: Disk,
): SettingsFile[] {
  const above = repositoryRoots.map((root) => path.join(root, ".claude", "settings.local.json"));
  const paths =
    scope === "managed"
      ? managedSettingsPaths(path.dirname(folder), disk)
      : [...(scope === "project" ? ["settings.local.json"] : []), "settings.json"].map((name) =>
          path.join(folder, name),
        );
  return unique([...above, ...paths]).map((file) => ({ path: file, scope }));
}

function managedSettingsPaths(base: string, disk: Disk): string[] {
  const dropIns = path.join(base, "managed-settings.d");
  const names = disk.list(dropIns).filter((name) => name.endsWith(".json"));
  return [...names.toReversed().map((name) => path.join(dropIns, name)), path.join(base, "managed-settings.json")];
}

/** Null for a file that counts, or that cannot be read. No fault is known to void a managed file. */
export function findIgnored({ path: at, scope }: SettingsFile, disk: Disk): SettingsFault | null {
  const file = scope === "managed" ? null : disk.read(at, LIMITS.settingsBytes);
  return file?.ok ? findSettingsFault(file) : null;
}

/** `files` come strongest first. Deny rules add up; for everything else the strongest file wins. */
export function readSettings(files: readonly SettingsFile[], disk: Disk): Settings {
  const denied = new Map<string, Denial>();
  const plugins = new Map<string, SettingsFile & { enabled: boolean }>();
  const settings: Settings = {
    denied,
    allDenied: null,
    plugins,
    pluginOnly: null,
    hasAutoMemory: true,
    variables: {},
    cleanupPeriodDays: DEFAULT_CLEANUP_PERIOD_DAYS,
    ignored: [],
    problems: [],
  };

  for (const file of files.toReversed()) {
    const read = readSettingsFile(file.path, disk);
    const effect = "Which agents and plugins it switches on or off is unknown.";
    settings.problems.push(...reportFault(read, effect).map((problem) => ({ ...problem, unknownScope: file.scope })));
    const fault = findIgnored(file, disk);
    if (fault) settings.ignored.push({ path: file.path, fault });
    if (fault || read.status !== "ok") continue;

    const { permissions, enabledPlugins, strictPluginOnlyCustomization: parts, ...values } = read.value;
    for (const rule of permissions?.deny ?? []) {
      const match = typeof rule === "string" ? DENY_RULE.exec(rule) : null;
      if (!match) continue;
      const [, name = "*"] = match;
      if (name === "*") settings.allDenied = { rule: match[0], path: file.path };
      else denied.set(name, { rule: match[0], path: file.path });
    }
    for (const [key, value] of Object.entries(enabledPlugins ?? {}))
      plugins.set(key, { ...file, enabled: Boolean(value) });
    if (file.scope === "managed" && parts !== undefined) settings.pluginOnly = { parts, path: file.path };
    settings.hasAutoMemory = values.autoMemoryEnabled ?? settings.hasAutoMemory;
    settings.cleanupPeriodDays = values.cleanupPeriodDays ?? settings.cleanupPeriodDays;
    Object.assign(settings.variables, values.env);
  }
  return settings;
}

/** Why the organisation's policy keeps a scope's agents or skills from loading, or null. */
export function explainPluginOnly(
  { pluginOnly }: Pick<Settings, "pluginOnly">,
  part: "agents" | "skills",
  scope: Scope,
): string | null {
  if (!pluginOnly || scope === "plugin" || scope === "managed") return null;
  const { parts, path: file } = pluginOnly;
  if (Array.isArray(parts) ? !parts.includes(part) : !parts) return null;
  return `strictPluginOnlyCustomization in ${file} allows only the ${part} of plugins and of your organisation.`;
}
