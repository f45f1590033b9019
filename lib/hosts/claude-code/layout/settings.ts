import path from "node:path";
import { z } from "zod";
import type { Scope } from "@/lib/model/agents/agent";
import type { Disk } from "@/lib/model/scanning/disk";
import type { ScanProblem } from "@/lib/model/scanning/scan";
import { DEFAULT_CLEANUP_PERIOD_DAYS } from "../catalog/catalog";
import type { ConfigFolder } from "./folders";
import { jsonReader, reportFault } from "./json-files";

const readSettingsFile = jsonReader(
  z.object({
    permissions: z.object({ deny: z.array(z.unknown()).nullish() }).nullish(),
    enabledPlugins: z.record(z.string(), z.unknown()).nullish(),
    cleanupPeriodDays: z.number().min(0).optional().catch(undefined),
  }),
  "{}",
);

const DENY_RULE = /^(?:Agent|Task)\((.+)\)$/;

interface SettingsFile {
  path: string;
  scope: Scope;
}

export interface Settings {
  /** By agent name. The host takes the name literally, without wildcards. */
  denied: ReadonlyMap<string, { rule: string; path: string }>;
  /** By `name@marketplace`, from the file with the last word. */
  plugins: ReadonlyMap<string, SettingsFile & { enabled: boolean }>;
  cleanupPeriodDays: number;
  problems: ScanProblem[];
}

/** The settings files that belong to a folder, strongest first. */
export function readSettingsFiles({ path: folder, scope }: ConfigFolder, disk: Disk): SettingsFile[] {
  const paths =
    scope === "managed"
      ? managedSettingsPaths(path.dirname(folder), disk)
      : [...(scope === "project" ? ["settings.local.json"] : []), "settings.json"].map((name) =>
          path.join(folder, name),
        );
  return paths.map((file) => ({ path: file, scope }));
}

function managedSettingsPaths(base: string, disk: Disk): string[] {
  const dropIns = path.join(base, "managed-settings.d");
  const names = disk.list(dropIns).filter((name) => name.endsWith(".json"));
  return [...names.toReversed().map((name) => path.join(dropIns, name)), path.join(base, "managed-settings.json")];
}

/** `files` come strongest first. Deny rules add up; for everything else the strongest file wins. */
export function readSettings(files: readonly SettingsFile[], disk: Disk): Settings {
  const denied = new Map<string, { rule: string; path: string }>();
  const plugins = new Map<string, SettingsFile & { enabled: boolean }>();
  const problems: ScanProblem[] = [];
  let cleanupPeriodDays = DEFAULT_CLEANUP_PERIOD_DAYS;

  for (const file of files.toReversed()) {
    const read = readSettingsFile(file.path, disk);
    const effect = "Which agents and plugins it switches on or off is unknown.";
    problems.push(...reportFault(read, effect).map((problem) => ({ ...problem, unknownScope: file.scope })));
    if (read.status !== "ok") continue;

    for (const rule of read.value.permissions?.deny ?? []) {
      const match = typeof rule === "string" ? DENY_RULE.exec(rule) : null;
      if (match?.[1]) denied.set(match[1], { rule: match[0], path: file.path });
    }
    for (const [key, value] of Object.entries(read.value.enabledPlugins ?? {}))
      plugins.set(key, { ...file, enabled: Boolean(value) });
    cleanupPeriodDays = read.value.cleanupPeriodDays ?? cleanupPeriodDays;
  }
  return { denied, plugins, cleanupPeriodDays, problems };
}
