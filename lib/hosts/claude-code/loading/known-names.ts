import { once } from "@/lib/model/base/collections";
import type { ScanContext } from "@/lib/model/scanning/host";
import { BUILT_IN_AGENTS, BUILT_IN_SKILLS } from "../catalog/catalog";
import { folderCompanions, frontmatterOf, pluginCompanions } from "../layout/companions";
import type { ConfigFolder } from "../layout/folders";
import type { Harness } from "../layout/harness";
import type { Plugin } from "../layout/plugins";
import { folderSource, pluginSource } from "../layout/sources";
import { readSkillHead } from "../resident/skill-head";
import { type AgentFile, loadAgentFile } from "./definition";
import type { KnownNames } from "./subject";

/** What is in force beside the audited folder, without being audited. */
export interface Outside {
  folders: ConfigFolder[];
  plugins: Plugin[];
}

/** Few agents name another or a skill, so what lies outside the audit is read only once one does. */
export function gatherKnownNames(
  agents: readonly AgentFile[],
  harness: Harness,
  outside: Outside,
  context: ScanContext,
): KnownNames {
  const plugins = new Set([...harness.plugins, ...outside.plugins].map((plugin) => plugin.name));
  const seesEveryPlugin = context.target.kind === "everywhere";

  function lookUp(gather: () => string[]): (name: string) => boolean | null {
    let names: Set<string> | undefined;
    return (name) => {
      // Within a plugin, prose and lists leave the prefix off.
      names ??= new Set(
        gather()
          .flatMap((each) => [each, each.slice(each.lastIndexOf(":") + 1)])
          .map(normalised),
      );
      if (names.has(normalised(name))) return true;
      const [prefix = "", rest] = name.split(":");
      return rest === undefined || seesEveryPlugin || plugins.has(prefix) ? false : null;
    };
  }

  const getSkills = once(() => listSkills(harness, outside, context));

  return {
    hasAgent: lookUp(() => [...BUILT_IN_AGENTS, ...namesOf(agents), ...namesOf(agentsIn(outside, context))]),
    hasSkill: lookUp(() => [...BUILT_IN_SKILLS, ...getSkills().map(({ name }) => name)]),
    isManualSkill(wanted): boolean {
      const named = getSkills().filter(({ name }) => name === wanted || name.endsWith(`:${wanted}`));
      return named.length > 0 && named.every(({ isManual }) => isManual);
    },
  };
}

/** The host forgives case and separators in a name that it is asked to launch. */
function normalised(name: string): string {
  return name.toLowerCase().replace(/[\s_]/g, "-");
}

function namesOf(agents: readonly AgentFile[]): string[] {
  return agents.flatMap(({ definition }) => definition.name ?? []);
}

function agentsIn({ folders, plugins }: Outside, { disk, target }: ScanContext): AgentFile[] {
  const root = { path: target.userRoot, base: null };
  const sources = [
    ...folders.map((folder) => folderSource(folder, disk)),
    ...plugins.map((plugin) => pluginSource(plugin, root, disk)),
  ];
  return sources.flatMap((source) =>
    source.files.flatMap((entry) => {
      const file = disk.read(entry.path);
      return file.ok ? loadAgentFile(file, entry, source, { names: new Set(), hasServer: () => null }) : [];
    }),
  );
}

/** Each skill and command, once under each name that it has. */
function listSkills(harness: Harness, outside: Outside, { disk }: ScanContext): { name: string; isManual: boolean }[] {
  const companions = [
    ...harness.companions,
    ...outside.folders.flatMap((folder) => folderCompanions(folder, disk)),
    ...outside.plugins.flatMap((plugin) => pluginCompanions(plugin, disk)),
  ];
  return companions
    .filter(({ kind }) => kind === "skill" || kind === "command")
    .flatMap(({ name, path }) => {
      const file = disk.read(path);
      const head = file.ok ? readSkillHead(file.text, frontmatterOf(file)) : null;
      const alias = head?.writtenName ? [name.slice(0, name.lastIndexOf(":") + 1) + head.writtenName] : [];
      return [name, ...alias].map((each) => ({ name: each, isManual: head?.isManualOnly ?? false }));
    });
}
