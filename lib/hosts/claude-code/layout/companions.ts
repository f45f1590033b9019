import path from "node:path";
import type { Scope } from "@/lib/model/agents/agent";
import { memoize, unique } from "@/lib/model/base/collections";
import type { Disk, TextFile } from "@/lib/model/scanning/disk";
import type { Companion } from "@/lib/model/scanning/scan";
import { readFrontmatter, stringAt } from "../parsing/frontmatter";
import type { ConfigFolder } from "./folders";
import type { Plugin } from "./plugins";
import { readSettingsFiles } from "./settings";
import { SKILL_FILE } from "./sources";

const HOOK_FILE = /^[^.]+$|\.(json|sh|bash|zsh|ps1|py|rb|[cm]?[jt]s)$/;

export const frontmatterOf = memoize((file: TextFile) => readFrontmatter(file.text));

interface Owner {
  scope: Scope;
  editable: boolean;
  /** What a plugin puts before the names of its skills and commands. */
  prefix: string;
}

export function folderCompanions(folder: ConfigFolder, disk: Disk): Companion[] {
  const owner = { scope: folder.scope, editable: folder.scope !== "managed", prefix: "" };
  const at = (name: string): string => path.join(folder.path, name);
  const beside = folder.scope === "user" ? [] : ["CLAUDE.md", "CLAUDE.local.md"];
  const memory = [at("CLAUDE.md"), ...beside.map((name) => path.join(path.dirname(folder.path), name))];
  return [
    ...skillsIn(at("skills"), owner, disk),
    ...commandsIn(at("commands"), owner, disk),
    ...filesIn(at("rules"), isMarkdown, disk).map((file) => buildCompanion("rule", file, owner)),
    ...hooksIn(at("hooks"), owner, disk),
    ...existing(memory, disk).map((file) => buildCompanion("memory", file, owner)),
    ...existing(
      readSettingsFiles(folder, disk).map((file) => file.path),
      disk,
    ).map((file) => buildCompanion("settings", file, owner)),
  ];
}

export function pluginCompanions(plugin: Plugin, disk: Disk): Companion[] {
  const owner: Owner = { scope: "plugin", editable: plugin.editable, prefix: `${plugin.name}:` };
  const settings = [plugin.manifestPath, path.join(plugin.folder, "settings.json")];
  return [
    ...unique(plugin.skillFolders).flatMap((folder) => skillsIn(folder, owner, disk)),
    ...unique(plugin.commandFolders).flatMap((folder) => commandsIn(folder, owner, disk)),
    ...hooksIn(path.join(plugin.folder, "hooks"), owner, disk),
    ...existing(settings, disk).map((file) => buildCompanion("settings", file, owner)),
  ];
}

/** A skill found outside any known layout. */
export function looseSkill(file: string, disk: Disk): Companion {
  return readSkill(file, { scope: "user", editable: true, prefix: "" }, disk);
}

function skillsIn(folder: string, owner: Owner, disk: Disk): Companion[] {
  const files = ["", ...disk.list(folder)].map((name) => path.join(folder, name, SKILL_FILE));
  return existing(files, disk).map((file) => readSkill(file, owner, disk));
}

function readSkill(file: string, owner: Owner, disk: Disk): Companion {
  const name = owner.prefix + path.basename(path.dirname(file));
  return { ...buildCompanion("skill", file, owner), name, description: readDescription(file, disk) };
}

function commandsIn(folder: string, owner: Owner, disk: Disk): Companion[] {
  const files = disk.kindOf(folder) === "file" ? [folder] : filesIn(folder, isMarkdown, disk);
  return files.map((file) => {
    const relative = path.relative(folder, file) || path.basename(file);
    const name = owner.prefix + relative.replace(/\.md$/, "").split(path.sep).join(":");
    return { ...buildCompanion("command", file, owner), name, description: readDescription(file, disk) };
  });
}

function hooksIn(folder: string, owner: Owner, disk: Disk): Companion[] {
  return filesIn(folder, (name) => HOOK_FILE.test(name), disk).map((file) => buildCompanion("hook", file, owner));
}

function buildCompanion(kind: Companion["kind"], file: string, { scope, editable }: Owner): Companion {
  return { kind, host: "claude-code", scope, path: file, name: path.basename(file), description: "", editable };
}

function readDescription(file: string, disk: Disk): string {
  const read = disk.read(file);
  return (read.ok && stringAt(frontmatterOf(read), "description")) || "";
}

function filesIn(folder: string, wanted: (name: string) => boolean, disk: Disk): string[] {
  return disk.walk(folder, wanted).files.map((file) => path.join(folder, file));
}

function existing(files: string[], disk: Disk): string[] {
  return files.filter((file) => disk.kindOf(file) === "file");
}

function isMarkdown(name: string): boolean {
  return name.endsWith(".md");
}
