import { childOf } from "@/lib/documents/tree";
import { groupBy } from "@/lib/model/base/collections";
import { BUILT_INS, type Version } from "../catalog/catalog";
import { type Entry, locateEntry } from "../layout/documents";
import { faultsOf } from "./faults";
import { defaultPermission, type Permission, permissionsIn, stack } from "./permissions";
import { createResolved, type Registration, type Resolved, whereIs } from "./resolved";
import { defaultSetting, isOn, mergeSettings, type Settings, settingsIn } from "./settings";

interface SortedEntries {
  /** The entries that load, by agent, weakest first. */
  byName: Map<string, Entry[]>;
  /** Entries that another replaces whole, with that other. */
  replaced: Map<Entry, Entry>;
  refused: Entry[];
}

/** On version 1, `name` in frontmatter replaces the file's name. */
export function nameOf(entry: Entry, version: Version): string {
  const name = version === 1 && entry.form === "markdown" ? childOf(entry.node, "name") : undefined;
  return name?.kind === "scalar" && name.data !== null ? name.written : entry.key;
}

export function sortEntries(entries: readonly Entry[], version: Version): SortedEntries {
  const refused = entries.filter((entry) => faultsOf(entry).some(({ on }) => on[version] !== "tolerated"));
  const isRefused = new Set(refused);
  const loaded = entries.filter((entry) => !isRefused.has(entry));
  const replaced = new Map<Entry, Entry>();
  const byName = new Map<string, Entry[]>();

  for (const [name, named] of groupBy(loaded, (entry) => nameOf(entry, version))) {
    const winners = [...groupBy(named, (entry) => nameContest(entry, version)).values()].flatMap((rivals) => {
      const winner = rivals.find(({ form }) => form === (version === 1 ? "agent" : "agents")) ?? rivals.at(-1);
      for (const rival of rivals) if (winner && rival !== winner) replaced.set(rival, winner);
      return winner ?? [];
    });
    byName.set(name, winners);
  }
  return { byName, replaced, refused };
}

/** Entries of one name do not merge within a config's two maps, nor within one of version 1's Markdown folders. */
function nameContest({ document, form, isMode }: Entry, version: Version): string {
  const within = form === "markdown" && version === 1 ? document.place.folder : document.source.path;
  return `${isMode}:${within}`;
}

/** An agent of OpenCode's own: a custom one, or a built-in with or without overrides. */
export function register(name: string, entries: readonly Entry[], version: Version): Registration {
  return {
    name,
    settings: mergeSettings([builtInSettings(name), ...entries.map((entry) => settingsIn(entry, version))]),
    defaults: builtInPermissions(name, version),
    permissions: mergePermissions(entries, version),
  };
}

export function mergePermissions(entries: readonly Entry[], version: Version): Permission[] {
  return stack(
    entries.map((entry) => permissionsIn(entry.node, version)),
    version,
  );
}

function builtInSettings(name: string): Settings {
  const builtIn = BUILT_INS.get(name);
  const settings: Settings = new Map();
  if (builtIn) settings.set("description", defaultSetting(builtIn.job)).set("mode", defaultSetting(builtIn.mode));
  if (builtIn?.isHidden) settings.set("hidden", defaultSetting(true));
  return settings;
}

function builtInPermissions(name: string, version: Version): Permission[] {
  const { allowed, denied = [] } = BUILT_INS.get(name) ?? {};
  return [
    ...(allowed ? ["*"] : denied).map((key) => defaultPermission(version, key, "deny")),
    ...(allowed ?? []).map((key) => defaultPermission(version, key, "allow")),
  ];
}

export function hostAgent(name: string, entries: Entry[], strongest: Entry, version: Version): Resolved {
  const kind = BUILT_INS.has(name) ? "built-in" : "custom";
  return withSwitch({
    ...createResolved(name, kind, entries, strongest.document),
    ...register(name, entries, version),
  });
}

/** Marks an agent whose `disable` is on under every name that it has. */
export function withSwitch(agent: Resolved): Resolved {
  const member = agent.settings.get("disabled")?.member;
  const isOff = isOn(agent.settings, "disabled") && (!agent.display || isOn(agent.display.settings, "disabled"));
  if (!member || !isOff) return agent;
  return { ...agent, status: "disabled", statusReason: `It is switched off by ${member.key} in ${whereIs(member)}.` };
}

export function refusedAgent(entry: Entry, version: Version): Resolved {
  const fault = faultsOf(entry).find(({ on }) => on[version] !== "tolerated");
  const outcome = fault?.on[version] === "fatal" ? "does not start" : "drops it";
  return {
    ...hostAgent(nameOf(entry, version), [entry], entry, version),
    status: "not-loaded",
    statusReason: `OpenCode ${version} ${outcome}: in ${whereIs(fault?.at ?? locateEntry(entry))}, ${fault?.cause}.`,
  };
}

export function replacedAgent(entry: Entry, winner: Entry, by: Resolved | null, version: Version): Resolved {
  return {
    ...hostAgent(nameOf(entry, version), [entry], entry, version),
    status: "shadowed",
    statusReason: `The agent in ${whereIs(locateEntry(winner))} has the same name, and replaces it whole.`,
    shadowedBy: by,
  };
}
