import path from "node:path";
import { z } from "zod";
import { isInside } from "@/lib/documents/folders";
import { unique } from "@/lib/model/base/collections";
import { refusal } from "@/lib/model/base/errors";
import { isRecord } from "@/lib/model/base/json";
import { displayPath } from "@/lib/model/base/paths";
import type { Edit } from "@/lib/model/changes/edit";
import type { Disk } from "@/lib/model/scanning/disk";
import type { ScanContext } from "@/lib/model/scanning/host";
import type { InstalledPlugin, PluginSetting, PluginSwitches } from "@/lib/model/scanning/host-switches";
import { editSettings } from "../editor/settings-edit";
import { readHarness } from "../layout/harness";
import { jsonReader } from "../layout/json-files";
import { readMcpConfig, toolSafe } from "../layout/mcp";
import type { Plugin } from "../layout/plugins";
import { readSettings } from "../layout/settings";
import { locateInProject, locateLocalSettings, locateUserSettings } from "./places";

const readHooks = jsonReader(z.object({ hooks: z.unknown().optional() }));

export const plugins: PluginSwitches = {
  list(context): InstalledPlugin[] {
    const { plugins: installed, settings } = readHarness(context);
    return installed.flatMap((plugin) => {
      const { key, name, folder, off } = plugin;
      if (key === null) return [];
      const scope = settings.plugins.get(key)?.scope;
      const { mcpServers } = readMcpConfig([], [plugin], context);
      return {
        key,
        name,
        folder,
        isOn: off?.status !== "disabled",
        isEverywhere: readSetting(locateUserSettings(context), key, context.disk) === true,
        isProjectsChoice: scope === "project",
        whyFixed: scope === "managed" ? "Your organisation's managed settings decide whether this plugin is on." : null,
        hooks: listHookedEvents(plugin, context.disk),
        servers: mcpServers.map((server) => server.split(":").at(-1) ?? server),
        toolServers: mcpServers.map(toolSafe),
      };
    });
  },

  turnOff(key, { onlyIn, known }, context): ReturnType<PluginSwitches["turnOff"]> {
    const { disk } = context;
    const decisive = readHarness(context).settings.plugins.get(key);
    if (!decisive?.enabled) throw refusal(`${key} is already off. Reload to see where things stand.`);
    const user = locateUserSettings(context);
    const isProjects = decisive.scope === "project" && !readSetting(user, key, disk);
    const off = isProjects ? locateLocalSettings(path.dirname(path.dirname(decisive.path))) : user;
    const settings = [
      { path: off, now: false },
      ...onlyIn.map((project) => ({ path: locateLocalSettings(project), now: true })),
    ]
      .map((setting) => ({ ...setting, was: readSetting(setting.path, key, disk) }))
      .filter(({ was, now }) => was !== now);
    const others = known.filter((each) => !onlyIn.includes(each));
    const overruling = isProjects ? [] : others.filter((each) => overrule(each, key, context).length > 0);
    return {
      settings,
      edits: settings.flatMap(({ path: file, now }) => writeSetting(file, key, now, disk)),
      notes: isProjects ? ["This project turns it on, so it goes off for you in this project alone."] : [],
      overruled: overruling.flatMap((each) => overrule(each, key, context)),
      staysOnIn: isProjects ? others.filter((each) => !isInside(disk.realPath(decisive.path), each)) : overruling,
    };
  },

  turnOn(key, settings, { disk }): Edit[] {
    const stands = ({ path: file, now }: PluginSetting): boolean => Boolean(readSetting(file, key, disk)) === now;
    // The projects' settings only go with the one that turned it off.
    if (!settings.some((setting) => !setting.now && stands(setting))) return [];
    return settings.filter(stands).flatMap(({ path: file, was }) => writeSetting(file, key, was, disk));
  },
};

function readSetting(file: string, key: string, disk: Disk): boolean | null {
  return readSettings([{ path: file, scope: "user" }], disk).plugins.get(key)?.enabled ?? null;
}

function writeSetting(file: string, key: string, value: boolean | null, disk: Disk): Edit[] {
  const at = ["enabledPlugins", key];
  return editSettings(file, [value === null ? { kind: "remove", path: at } : { kind: "set", path: at, value }], disk);
}

function overrule(project: string, key: string, { disk, environment }: ScanContext): string[] {
  const files = [locateLocalSettings(project), locateInProject(project, "settings.json")];
  const decisive = files.find((file) => readSetting(file, key, disk) !== null);
  if (!decisive || !readSetting(decisive, key, disk)) return [];
  const [place, file] = [displayPath(project, environment.home), path.relative(project, decisive)];
  return [`It stays on in ${place}: that project's ${file} turns it on, and beats your own settings.`];
}

/** A manifest holds its hooks itself, or names further files of them. */
function listHookedEvents({ folder, manifestPath }: Plugin, disk: Disk): string[] {
  const hooksIn = (file: string): unknown[] => {
    const read = readHooks(path.resolve(folder, file), disk);
    return read.status === "ok" ? [read.value.hooks].flat() : [];
  };
  const declared = ["hooks/hooks.json", ...hooksIn(manifestPath)];
  const maps = declared.flatMap((entry) => (typeof entry === "string" ? hooksIn(entry) : [entry])).filter(isRecord);
  return unique(maps.flatMap((map) => Object.keys(isRecord(map.hooks) ? map.hooks : map)));
}
