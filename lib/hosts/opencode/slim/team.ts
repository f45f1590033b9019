import { groupBy } from "@/lib/model/base/collections";
import type { Version } from "../catalog/catalog";
import type { Document, Entry } from "../layout/documents";
import { mergePermissions, withSwitch } from "../loading/merge";
import { createResolved, type Registration, type Resolved, whereIs } from "../loading/resolved";
import { defaultSetting, mergeSettings, type Settings, settingsIn } from "../loading/settings";
import { COUNCIL_AGENTS, PLUGIN, PROTECTED_AGENTS, SEAT_PREFIX, SLIM_BUILT_INS } from "./catalog";
import { appliedEntries, disabledNames, realNameOf, type SlimConfig, strongestMember } from "./config";
import { defaultAccessOf, defaultSettingsOf, derivedSettingsOf, inheritedModelOf, isCouncillor } from "./defaults";
import { type BuildFault, buildFaultsOf, cleanDisplayName } from "./names";
import { choosePromptFiles, type PromptFile } from "./prompts";

export interface Team {
  agents: Resolved[];
  faults: BuildFault[];
}

interface Ingredients {
  config: SlimConfig;
  promptFiles: readonly PromptFile[];
  /** For agents that no entry mentions. */
  home: Document;
  /** OpenCode's own entries, by name. */
  hostEntries: ReadonlyMap<string, Entry[]>;
  version: Version;
}

/** The agents that the plugin adds at start-up, and those that it leaves out. */
export function buildTeam({ config, promptFiles, home, hostEntries, version }: Ingredients): Team {
  const filesByAgent = groupBy(promptFiles, ({ agent }) => agent);
  const disabled = new Set(disabledNames(config));
  const planned = rosterOf(config, home).map((agent): Resolved => {
    const settings = mergeSettings([
      defaultSettingsOf(agent),
      ...agent.entries.map((each) => settingsIn(each, version)),
    ]);
    const files = choosePromptFiles(filesByAgent.get(agent.name) ?? [], config);
    const configured: Resolved = {
      ...agent,
      settings: mergeSettings([settings, derivedSettingsOf(settings, config)]),
      defaults: defaultAccessOf(agent.name, version),
      permissions: mergePermissions(agent.entries, version),
      promptFiles: settings.has("prompt") ? { ...files, main: null } : files,
    };
    return { ...configured, ...absenceOf(configured, config, disabled) };
  });

  const faults = buildFaultsOf(config, planned);
  const [fault] = faults;
  const agents = planned.map((agent): Resolved => {
    if (agent.status !== "active") return agent;
    if (!fault) return joinHost(withModel(agent, planned, config), hostEntries, version);
    const statusReason = `${PLUGIN} stops before it adds any agent: in ${whereIs(fault.at)}, ${fault.cause}.`;
    return { ...agent, status: "not-loaded", statusReason };
  });
  return { agents, faults };
}

function rosterOf(config: SlimConfig, home: Document): Resolved[] {
  const applied = groupBy(appliedEntries(config), realNameOf);
  const seats = groupBy(config.seats ?? [], ({ key }) => SEAT_PREFIX + key);
  const builtIns = [...SLIM_BUILT_INS.keys()].filter(
    (name) => !COUNCIL_AGENTS.has(name) || config.seats !== null || applied.has(name),
  );
  const custom = [...applied].filter(([name]) => !SLIM_BUILT_INS.has(name) && !seats.has(name));
  return [
    ...builtIns.map((name) => createResolved(name, "slim-built-in", applied.get(name) ?? [], home)),
    ...[...seats].map(([name, own]) => createResolved(name, "slim-seat", [...own, ...(applied.get(name) ?? [])], home)),
    ...[...custom, ...groupBy(config.wrappers, ({ key }) => key)].map(([name, entries]) =>
      createResolved(name, "slim-custom", entries, home),
    ),
  ];
}

/** Why the plugin does not build an agent. */
function absenceOf(agent: Resolved, config: SlimConfig, disabled: ReadonlySet<string>): Partial<Resolved> {
  if (COUNCIL_AGENTS.has(agent.name) && config.seats === null)
    return { status: "not-loaded", statusReason: "It exists only when the plugin's config has a council." };
  if (disabled.has(agent.name) && !PROTECTED_AGENTS.has(agent.name)) {
    const list = strongestMember(config.accepted, "disabled_agents");
    const statusReason = list
      ? `It is listed in disabled_agents in ${whereIs(list)}.`
      : "It is off until disabled_agents is set to a list without it.";
    return { status: "disabled", statusReason };
  }
  if (lacksModel(agent))
    return { status: "not-loaded", statusReason: `${PLUGIN} skips it: give it a model, or inheritModelFrom.` };
  return {};
}

/** A wrapper, which has a command, needs none. */
export function lacksModel({ kind, settings }: Resolved): boolean {
  return kind === "slim-custom" && !["model", "inheritModelFrom", "command"].some((name) => settings.has(name));
}

function withModel(agent: Resolved, team: readonly Resolved[], config: SlimConfig): Resolved {
  const model = agent.settings.get("model") ?? inheritedModelOf(agent, team, config);
  return model ? { ...agent, settings: new Map(agent.settings).set("model", model) } : agent;
}

/** Registers it with OpenCode, twice if it has a display name. */
function joinHost(agent: Resolved, hostEntries: Ingredients["hostEntries"], version: Version): Resolved {
  const given = isCouncillor(agent) ? undefined : agent.settings.get("displayName");
  const displayName = given && cleanDisplayName(String(given.data));
  const entriesOf = (name: string | undefined): Entry[] => (name === undefined ? [] : (hostEntries.get(name) ?? []));
  const registerAs = (name: string, settings: Settings): Registration =>
    overridden({ name, settings, defaults: agent.defaults, permissions: agent.permissions }, entriesOf(name), version);

  const internal = displayName ? new Map(agent.settings).set("hidden", defaultSetting(true)) : agent.settings;
  const own = registerAs(agent.name, internal);
  const entries = [...agent.entries, ...entriesOf(displayName), ...entriesOf(agent.name)];
  const isPromptReplaced = own.settings.get("prompt") !== agent.settings.get("prompt");
  return withSwitch({
    ...agent,
    ...own,
    entries,
    home: entries.at(-1)?.document ?? agent.home,
    display: displayName ? registerAs(displayName, agent.settings) : null,
    promptFiles: isPromptReplaced ? { main: null, appended: null } : agent.promptFiles,
  });
}

/** OpenCode's own entry merges one level deep: its options and permissions replace the plugin's whole. */
function overridden(base: Registration, entries: readonly Entry[], version: Version): Registration {
  const settings = mergeSettings(entries.map((entry) => settingsIn(entry, version)));
  const permissions = mergePermissions(entries, version);
  const isOption = (name: string): boolean => name.startsWith("options.");
  const hasOptions = [...settings.keys()].some(isOption);
  const kept: Settings = new Map([...base.settings].filter(([name]) => !(hasOptions && isOption(name))));
  const access = permissions.length > 0 ? { defaults: [], permissions } : {};
  return { ...base, ...access, settings: mergeSettings([kept, settings]) };
}
