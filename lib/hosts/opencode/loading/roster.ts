import type { Member, Spot } from "@/lib/documents/tree";
import type { ScanContext } from "@/lib/model/scanning/host";
import { actionIn, BUILT_INS, type Version } from "../catalog/catalog";
import type { Document, Entry } from "../layout/documents";
import { missingFilesIn } from "../layout/included-files";
import { configNamingPlugin, type SlimConfig, strongestMember } from "../slim/config";
import type { PromptFile } from "../slim/prompts";
import { buildTeam, type Team } from "../slim/team";
import { faultsOf, findTopLevelFaults } from "./faults";
import { hostAgent, refusedAgent, register, replacedAgent, sortEntries } from "./merge";
import { isDenied, type Permission, permissionsIn, stack } from "./permissions";
import { listRegistrations, type Registration, type Resolved, whereIs } from "./resolved";
import { isOn, modeOf } from "./settings";

/** What one version makes of the files. */
export interface Roster {
  version: Version;
  /** OpenCode's own files, weakest first. */
  documents: Document[];
  /** As they would be if the host started. */
  agents: Resolved[];
  /** The agent that each entry ended up in. */
  owners: Map<Entry, Resolved>;
  /** Null where the plugin is not on. */
  team: Team | null;
  /** The configs' top-level rules, which come before each agent's own. */
  permissions: Permission[];
  /** Every name that the host knows, its untouched built-ins too. */
  registry: Map<string, Registration>;
  defaultAgent: Member | undefined;
  /** The primary agent that a session starts with, whose delegation list is measured. */
  caller: Registration | undefined;
  /** Why the host would not start at all. */
  failure: string | null;
}

export interface Files {
  documents: Document[];
  slim: SlimConfig;
  promptFiles: PromptFile[];
  isWhole: boolean;
}

export function buildRoster(files: Files, version: Version, context: ScanContext): Roster {
  const { documents, slim } = files;
  const { byName, replaced, refused } = sortEntries(
    documents.flatMap(({ entries }) => entries),
    version,
  );
  const team = loadTeam(files, byName, version);
  const joined = new Set(team?.agents.flatMap(({ entries }) => entries));
  const loaded = [...byName].flatMap(([name, entries]) => {
    const strongest = entries.at(-1);
    return strongest && !joined.has(strongest) ? [hostAgent(name, entries, strongest, version)] : [];
  });
  const merged = [...loaded, ...(team?.agents ?? [])];
  const winners = mapOwners(merged);
  const agents = [
    ...merged,
    ...[...replaced].map(([entry, winner]) => replacedAgent(entry, winner, winners.get(winner) ?? null, version)),
    ...refused.map((entry) => refusedAgent(entry, version)),
  ];

  const configs = documents.filter(({ kind }) => kind === "config");
  const registry = buildRegistry(merged, byName, version);
  const defaultAgent = strongestMember(configs, "default_agent");
  const leadsTeam = team !== null && strongestMember(slim.accepted, "setDefaultAgent")?.node.data !== false;
  const orchestrator = leadsTeam ? team.agents.find(({ name }) => name === "orchestrator") : undefined;
  const preferred = [defaultAgent?.node.data, orchestrator?.display?.name ?? orchestrator?.name];
  const candidates = [
    ...preferred.flatMap((name) => (typeof name === "string" && registry.get(name)) || []),
    ...registry.values(),
  ];

  return {
    version,
    documents,
    agents,
    owners: mapOwners(agents),
    team,
    permissions: stack(
      configs.map(({ tree }) => permissionsIn(tree, version)),
      version,
    ),
    registry,
    defaultAgent,
    caller: candidates.find((candidate) => canLead(candidate, version)),
    failure: version === 1 ? findStartFailure(documents, context) : null,
  };
}

/** Where one folder is audited, the list that turns the plugin on may be out of view, so its config is taken as proof. */
function loadTeam(files: Files, hostEntries: Map<string, Entry[]>, version: Version): Team | null {
  const naming = configNamingPlugin(files.documents, version);
  const home = naming || !files.isWhole ? (files.slim.documents[0] ?? naming) : undefined;
  return home ? buildTeam({ config: files.slim, promptFiles: files.promptFiles, home, hostEntries, version }) : null;
}

function mapOwners(agents: readonly Resolved[]): Map<Entry, Resolved> {
  return new Map(agents.flatMap((agent) => agent.entries.map((entry) => [entry, agent] as const)));
}

function buildRegistry(
  agents: readonly Resolved[],
  entries: Map<string, Entry[]>,
  version: Version,
): Roster["registry"] {
  const builtIns = [...BUILT_INS.keys()].map((name) => register(name, entries.get(name) ?? [], version));
  const all = [...builtIns, ...agents.filter(({ status }) => status === "active").flatMap(listRegistrations)];
  return new Map(all.filter(({ settings }) => !isOn(settings, "disabled")).map((each) => [each.name, each]));
}

export function canLead({ settings }: Registration, version: Version): boolean {
  return modeOf(settings, version) !== "subagent" && !isOn(settings, "hidden");
}

/** Version 1 loads its whole configuration or none of it. */
function findStartFailure(documents: readonly Document[], context: ScanContext): string | null {
  for (const document of documents) {
    const faults = [...findTopLevelFaults(document), ...document.entries.flatMap(faultsOf)];
    const causes: { at: Spot; cause: string }[] = [
      ...(document.kind === "config" && document.fault
        ? [{ ...document.fault, cause: "the JSON does not parse" }]
        : []),
      ...missingFilesIn(document, context).map(({ at }) => ({ at, cause: "a {file:…} reference leads nowhere" })),
      ...faults.filter(({ on }) => on[1] === "fatal"),
    ];
    const [first] = causes;
    if (first) return `OpenCode 1 does not start: in ${whereIs(first.at)}, ${first.cause}.`;
  }
  return null;
}

/** Weakest first, since a later rule overrides: the host's, the config's, this agent's. */
export function effectivePermissions({ defaults, permissions }: Registration, roster: Roster): Permission[] {
  return [...defaults, ...roster.permissions, ...permissions];
}

/** The names under which the default primary agent is offered this one. */
export function listedRegistrations(agent: Resolved, roster: Roster): Registration[] {
  const { version, caller } = roster;
  if (agent.status !== "active") return [];
  const rules = caller ? effectivePermissions(caller, roster) : [];
  return listRegistrations(agent).filter(({ name, settings }) => {
    if (isOn(settings, "disabled") || modeOf(settings, version) === "primary") return false;
    if (version === 2 && isOn(settings, "hidden")) return false;
    return !isDenied(rules, actionIn(version, "task"), name);
  });
}
