import path from "node:path";
import { isInside } from "@/lib/documents/folders";
import { type Definition, labelOf } from "@/lib/model/agents/agent";
import { groupBy } from "@/lib/model/base/collections";
import { refusal } from "@/lib/model/base/errors";
import { displayPath } from "@/lib/model/base/paths";
import { clip, plural } from "@/lib/model/base/text";
import type { Edit } from "@/lib/model/changes/edit";
import type { Removal, ScanContext } from "@/lib/model/scanning/host";
import { pluginCompanions } from "../layout/companions";
import { userFolderOf } from "../layout/folders";
import { readHarness } from "../layout/harness";
import { readMcpConfig } from "../layout/mcp";
import type { Plugin } from "../layout/plugins";
import { readSettings, readSettingsFiles, type Settings } from "../layout/settings";
import { discover } from "../loading/discover";
import { editSettings } from "./settings-edit";

export function removals(agent: Definition, leaving: ReadonlySet<string>, context: ScanContext): Removal[] {
  const { definitions } = discover(context);
  if (agent.editable) return [deletion(agent, definitions, context)];

  const { plugins, settings } = readHarness(context);
  const plugin = plugins.find((each) => each.name === agent.plugin && isInside(agent.path, each.folder));
  const mates = definitions.filter((each) => each.plugin === agent.plugin && each.status === "active");
  const allAreLeaving = mates.every(({ id }) => id === agent.id || leaving.has(id));
  return [
    denial(agent, definitions, context),
    ...(plugin && allAreLeaving ? disabling(plugin, settings, context) : []),
  ];
}

/** None if the user's settings deny the agent already. */
export function denyEdits(agent: Definition, context: ScanContext): Edit[] {
  if (agent.name === null) {
    throw refusal(`${agent.path} cannot be edited here, and has no name to deny. Ask whoever manages it.`);
  }
  const { denied } = readSettings(readSettingsFiles(userFolderOf(context), context.disk), context.disk);
  if (denied.has(agent.name)) return [];
  const change = { kind: "append" as const, path: ["permissions", "deny"], value: `Agent(${agent.name})` };
  return editSettings(userSettingsPath(context), [change], context.disk);
}

function deletion(agent: Definition, definitions: readonly Definition[], context: ScanContext): Removal {
  const shown = (file: string): string => displayPath(file, context.environment.home);
  const { realPath, linkTarget } = context.disk;
  const goesWithIt = (other: Definition): boolean =>
    linkTarget(agent.path) === null && realPath(other.path) === realPath(agent.path);
  const heir = definitions.find((each) => each.shadowedBy === agent.id && !goesWithIt(each));
  const plugins = agent.plugin === null ? [] : readHarness(context).plugins;
  const lister = plugins.find((plugin) => plugin.listedAgents?.includes(agent.path));
  const notes = [
    ...(heir ? [`${shown(heir.path)} has the same name, and will load in its place.`] : []),
    ...(lister ? [`${shown(lister.manifestPath)} lists the file, so its entry goes too.`] : []),
  ];
  const edits: Edit[] = [{ kind: "delete", path: agent.path }, ...(lister ? unlisting(agent, lister, context) : [])];
  return { id: "delete", label: "Delete the file", notes, edits };
}

function unlisting(agent: Definition, plugin: Plugin, { disk }: ScanContext): Edit[] {
  const listed = plugin.listedAgents ?? [];
  const change =
    listed.length === 1
      ? { kind: "set" as const, path: ["agents"], value: [] }
      : { kind: "remove" as const, path: ["agents", listed.indexOf(agent.path)] };
  return editSettings(plugin.manifestPath, [change], disk);
}

function denial(agent: Definition, definitions: readonly Definition[], context: ScanContext): Removal {
  const namesakes = definitions.filter((each) => each.name === agent.name && each.id !== agent.id);
  const notes = [
    `The file stays, and ${labelOf(agent)} is neither listed nor launched in any of your projects.`,
    ...namesakes.map(
      (each) => `The rule also denies ${displayPath(each.path, context.environment.home)}, which has the same name.`,
    ),
  ];
  return { id: "deny", label: "Deny it in your settings", notes, edits: denyEdits(agent, context) };
}

/** The switch must be thrown where it counts: a project's setting beats the user's, and a managed one beats both. */
function disabling(plugin: Plugin, settings: Settings, context: ScanContext): Removal[] {
  const setting = plugin.key === null ? undefined : settings.plugins.get(plugin.key);
  if (plugin.key === null || !setting?.enabled || setting.scope === "managed") return [];
  const isProjects = setting.scope === "project";
  const file = isProjects ? path.join(path.dirname(setting.path), "settings.local.json") : setting.path;
  const edits = editSettings(file, [{ kind: "set", path: ["enabledPlugins", plugin.key], value: false }], context.disk);
  const reach = isProjects ? ["The project enables it, so this switches it off for you in this project alone."] : [];
  return [
    {
      id: "disable-plugin",
      label: `Disable the ${plugin.name} plugin`,
      notes: [...describeLosses(plugin, context), ...reach],
      edits,
    },
  ];
}

function describeLosses(plugin: Plugin, context: ScanContext): string[] {
  const companions = pluginCompanions(plugin, context.disk).filter(({ kind }) => kind !== "settings");
  const servers = readMcpConfig([], [plugin], context).mcpServers.map((name) => ({ kind: "MCP server", name }));
  const losses = [...groupBy([...companions, ...servers], ({ kind }) => (kind === "hook" ? "hook file" : kind))].map(
    ([kind, lost]) =>
      `You also lose ${plural(lost.length, kind)}: ${clip(lost.map(({ name }) => name).join(", "), 200)}.`,
  );
  return losses.length > 0 ? losses : ["The plugin has no skills, commands, hooks or MCP servers to lose."];
}

function userSettingsPath({ target }: ScanContext): string {
  return path.join(target.userRoot, "settings.json");
}
