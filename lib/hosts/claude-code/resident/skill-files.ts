import path from "node:path";
import type { Scope } from "@/lib/model/agents/agent";
import { unique } from "@/lib/model/base/collections";
import type { Disk } from "@/lib/model/scanning/disk";
import type { ConfigFolder } from "../layout/folders";
import type { Plugin } from "../layout/plugins";
import { SKILL_FILE } from "../layout/sources";

/** A file that the host takes for a skill or a command. */
export interface SkillFile {
  kind: "skill" | "command";
  /** Without its plugin's prefix. */
  name: string;
  path: string;
  scope: Scope;
  plugin: Plugin | null;
  project: string | null;
}

type Place = Pick<SkillFile, "kind" | "name" | "path">;

/** Unlike with agents, the user's beat a project's. */
const STRENGTH: readonly Scope[] = ["managed", "user", "project"];

/** In the order of the host's list, in which the first of a name wins. */
export function findSkillFiles(folders: readonly ConfigFolder[], plugins: readonly Plugin[], disk: Disk): SkillFile[] {
  const ordered = folders.toSorted((a, b) => STRENGTH.indexOf(a.scope) - STRENGTH.indexOf(b.scope));
  const findOwn = (find: typeof findSkills, subfolder: string): SkillFile[] =>
    ordered.flatMap(({ path: folder, scope, root }) =>
      find(path.join(folder, subfolder), disk).map((place) => ({ ...place, scope, plugin: null, project: root.base })),
    );
  const findInPlugins = (find: (plugin: Plugin) => Place[]): SkillFile[] =>
    plugins.flatMap((plugin) => find(plugin).map((place) => ({ ...place, scope: "plugin", plugin, project: null })));

  const files = [
    ...findOwn(findSkills, "skills"),
    ...findOwn(findCommands, "commands"),
    ...findInPlugins((plugin) => unique(plugin.commandFolders).flatMap((folder) => findCommands(folder, disk))),
    ...findInPlugins((plugin) => unique(plugin.skillFolders).flatMap((each) => findPluginSkills(each, plugin, disk))),
  ];
  // A manifest may name what its default folders hold already.
  const seen = new Set<string>();
  return files.filter(({ plugin, path: file }) => {
    const key = `${plugin?.name ?? ""}\0${file}`;
    return !seen.has(key) && seen.add(key);
  });
}

function findSkills(folder: string, disk: Disk): Place[] {
  return disk.list(folder).flatMap((name) => findSkillIn(path.join(folder, name), disk));
}

function findSkillIn(folder: string, disk: Disk): Place[] {
  const file = path.join(folder, SKILL_FILE);
  return disk.kindOf(file) === "file" ? [{ kind: "skill", name: path.basename(folder), path: file }] : [];
}

/** A manifest names either one skill's folder or a folder of skills. */
function findPluginSkills(folder: string, plugin: Plugin, disk: Disk): Place[] {
  const itself = folder === path.join(plugin.folder, "skills") ? [] : findSkillIn(folder, disk);
  return itself.length > 0 ? itself : findSkills(folder, disk);
}

function findCommands(folder: string, disk: Disk): Place[] {
  if (disk.kindOf(folder) === "file") return [{ kind: "command", name: path.basename(folder, ".md"), path: folder }];
  const { files } = disk.walk(folder, (name) => name.endsWith(".md"));
  const isSkillFile = (file: string): boolean => path.posix.basename(file) === SKILL_FILE;
  const wholeFolders = new Set(files.filter(isSkillFile).map(path.posix.dirname));
  return files
    .filter((file) => isSkillFile(file) || !wholeFolders.has(path.posix.dirname(file)))
    .map((file) => {
      const stem = isSkillFile(file) ? path.posix.dirname(file) : file.slice(0, -".md".length);
      const name = stem === "." ? path.basename(folder) : stem.replaceAll("/", ":");
      return { kind: "command", name, path: path.join(folder, file) };
    });
}
