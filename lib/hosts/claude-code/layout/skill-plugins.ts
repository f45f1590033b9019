import path from "node:path";
import { z } from "zod";
import { displayPath } from "@/lib/model/base/paths";
import type { ScanContext } from "@/lib/model/scanning/host";
import type { ConfigFolder } from "./folders";
import { jsonReader } from "./json-files";
import { manifestPathOf, openAll, type Plugins, readManifest, subfoldersWithManifest } from "./plugins";
import type { Settings } from "./settings";

const readTrust = jsonReader(
  z.object({ projects: z.record(z.string(), z.object({ hasTrustDialogAccepted: z.unknown().optional() }).catch({})) }),
);

/** A skill's folder with a manifest is a plugin too, and needs no installing. */
export function findSkillPlugins(folders: readonly ConfigFolder[], settings: Settings, context: ScanContext): Plugins {
  const seeds = folders
    .filter(({ scope, holdsSettings }) => holdsSettings && scope !== "managed")
    .flatMap((config) =>
      subfoldersWithManifest(path.join(config.path, "skills"), context.disk).map((folder) => {
        const reason = explainDistrust(config, context) ?? explainSwitch(folder, settings, context);
        const off = reason === null ? null : { status: "disabled" as const, reason };
        return { name: path.basename(folder), key: null, folder, editable: true, off, root: config.root };
      }),
    );
  return openAll(seeds, [], context.disk);
}

function explainSwitch(folder: string, settings: Settings, { disk, environment }: ScanContext): string | null {
  const file = readManifest(manifestPathOf(folder), disk);
  const { name = path.basename(folder), defaultEnabled = true } = file.status === "ok" ? file.value : {};
  const key = `${name}@skills-dir`;
  const setting = settings.plugins.get(key);
  if (setting?.enabled ?? defaultEnabled) return null;
  return setting
    ? `enabledPlugins["${key}"] is false in ${displayPath(setting.path, environment.home)}.`
    : `Its plugin.json has defaultEnabled: false, and no settings file has "${key}" in enabledPlugins.`;
}

/** A project that is named counts as trusted, since CI has no home. */
function explainDistrust(config: ConfigFolder, { disk, environment, target }: ScanContext): string | null {
  if (config.scope !== "project" || target.kind !== "everywhere") return null;
  const beside = environment.variables.CLAUDE_CONFIG_DIR ? target.userRoot : path.dirname(target.userRoot);
  const file = readTrust(path.join(beside, ".claude.json"), disk);
  const projects = file.status === "ok" ? file.value.projects : {};
  const isTrusted = [path.dirname(config.path), ...(config.repositoryRoots ?? [])]
    .flatMap((project) => [project, disk.realPath(project)])
    .some((project) => projects[project.split(path.sep).join("/")]?.hasTrustDialogAccepted === true);
  return isTrusted
    ? null
    : "A plugin among a project's skills loads only once you have told Claude Code to trust that project.";
}
