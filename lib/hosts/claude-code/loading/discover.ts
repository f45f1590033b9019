import { isInside } from "@/lib/documents/folders";
import { groupBy } from "@/lib/model/base/collections";
import type { Discovery, ScanContext } from "@/lib/model/scanning/host";
import type { Registry, UnreadableDefinition } from "@/lib/model/scanning/scan";
import { CATALOG_DATE, TOOL_ALIASES, TOOLS } from "../catalog/catalog";
import { frontmatterOf } from "../layout/companions";
import { foldersInForce, type Harness, loadSettings, readHarness } from "../layout/harness";
import { type McpConfig, readMcpConfig, toolSafe } from "../layout/mcp";
import { installedPlugins } from "../layout/plugins";
import { findReachBelow, listAreas } from "../layout/reach";
import { findSkillPlugins } from "../layout/skill-plugins";
import type { KnownTools } from "../parsing/tools";
import { readResident } from "../resident/resident";
import { type AgentFile, loadAgentFile } from "./definition";
import { readGateway } from "./gateway";
import { gatherKnownNames } from "./known-names";
import { settleNames } from "./precedence";
import type { AgentSubject, SettingsSubject, SkillSubject, Subject } from "./subject";

export function discover(context: ScanContext): Discovery<Subject> {
  const harness = readHarness(context);
  const folders = foldersInForce(harness, context);
  const settings = loadSettings(folders, context);
  const isWhole = context.target.kind === "everywhere";
  const others = folders.filter((folder) => !harness.folders.includes(folder));
  const installed = isWhole
    ? []
    : [installedPlugins(context.target.path, settings, context), findSkillPlugins(others, settings, context)];
  const outside = { folders: others, plugins: installed.flatMap(({ plugins }) => plugins).filter(({ off }) => !off) };
  // A named folder is judged alike from any shell.
  const gateway = readGateway({ ...(isWhole && context.environment.variables), ...settings.variables });
  const mcp = readMcpConfig(folders, [...harness.plugins.filter((plugin) => !plugin.off), ...outside.plugins], context);

  const { agents, unreadable } = readAgents(harness, mcp, context);
  const twins = settleNames(agents, harness.settings, context);
  const knownNames = gatherKnownNames(agents, harness, outside, context);
  const siblings = groupBy(
    agents.filter((agent) => !agent.loaded.skip && !agent.isNote),
    (agent) => agent.source,
  );
  const subjects = agents
    // Nobody is helped by the faults of a plugin that is switched off.
    .filter(({ source }) => source.plugin?.off?.status !== "disabled")
    .map(
      (agent): AgentSubject => ({
        kind: "agent",
        path: agent.file.path,
        root: agent.source.root.path,
        siblings: siblings.get(agent.source) ?? [],
        twin: twins.get(agent) ?? null,
        knownNames,
        gateway,
        context,
        // Last: after a leading spread, V8 gives each object a shape of its own, which slows every rule.
        ...agent,
      }),
    );

  return {
    definitions: agents.map((agent) => agent.definition),
    subjects: [...subjects, ...skillSubjects(harness, context), ...listSettingsSubjects(harness, context)],
    roots: [...new Set(agents.map((agent) => agent.source.root))],
    companions: harness.companions,
    unreadable,
    problems: [...harness.problems, ...mcp.problems],
    searched: harness.sources.map((source) => source.folder),
    facts: { registry: buildRegistry(mcp, context), cleanupPeriodDays: settings.cleanupPeriodDays },
    reach: { areas: listAreas(harness), below: findReachBelow(context), hasAgent: knownNames.hasAgent },
    readResident: () => readResident(harness, context),
  };
}

function readAgents(
  harness: Harness,
  mcp: McpConfig,
  context: ScanContext,
): { agents: AgentFile[]; unreadable: UnreadableDefinition[] } {
  const agents: AgentFile[] = [];
  const unreadable: UnreadableDefinition[] = [];
  for (const source of harness.sources.filter(({ files }) => files.length > 0)) {
    const known = gatherKnownTools(source.root.path, mcp, context);
    for (const entry of source.files) {
      const file = context.disk.read(entry.path);
      if (file.ok) agents.push(loadAgentFile(file, entry, source, known, harness.settings.hasAutoMemory));
      else if (file.reason !== "missing")
        unreadable.push({ file: entry.file, path: entry.path, reason: file.reason, message: file.message });
    }
  }
  // A plain folder with nothing but notes is some other host's, or nobody's.
  const isForeign = agents.every(({ source, isNote }) => source.isLoose && isNote);
  return { agents: isForeign ? [] : agents, unreadable };
}

function gatherKnownTools(root: string, mcp: McpConfig, { options, configOf }: ScanContext): KnownTools {
  const servers = new Set(mcp.mcpServers.map(toolSafe));
  const isReadable = mcp.mcpConfigFiles.some((file) => file.status === "ok");
  return {
    names: new Set([...(options.knownTools ?? [...TOOLS, ...TOOL_ALIASES.keys()]), ...configOf(root).tools]),
    hasServer: (server) => (isReadable ? servers.has(toolSafe(server)) : null),
  };
}

function buildRegistry({ mcpServers, mcpConfigFiles }: McpConfig, { options }: ScanContext): Registry {
  const knownTools: Registry["knownTools"] = options.knownTools
    ? { source: "override", asOf: null, count: new Set(options.knownTools).size }
    : { source: "embedded", asOf: CATALOG_DATE, count: TOOLS.length };
  return { knownTools, mcpServers, mcpConfigFiles };
}

function findRoot(file: string, folders: Harness["folders"], { target }: ScanContext): string {
  return folders.find((folder) => isInside(file, folder.path))?.root.path ?? target.root;
}

function listSettingsSubjects({ settings, folders }: Harness, context: ScanContext): SettingsSubject[] {
  return settings.ignored.map((file) => ({ kind: "settings", root: findRoot(file.path, folders, context), ...file }));
}

function skillSubjects({ companions, folders }: Harness, context: ScanContext): SkillSubject[] {
  return companions
    .filter(({ kind, editable }) => kind === "skill" && editable)
    .flatMap(({ path }) => {
      const file = context.disk.read(path);
      const root = findRoot(path, folders, context);
      return file.ok ? { kind: "skill", path, root, file, frontmatter: frontmatterOf(file) } : [];
    });
}
