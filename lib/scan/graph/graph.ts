import { foldName } from "@/lib/analysis/launches/names";
import type { Definition } from "@/lib/model/agents/agent";
import { groupBy, memoize, once } from "@/lib/model/base/collections";
import type { Graph, Launch, MissingLaunch, OutsideReference, PluginPart, Search } from "@/lib/model/scanning/graph";
import type { ScanContext } from "@/lib/model/scanning/host";
import { listBelow, NOTHING_BELOW } from "./below";
import { listParts, traceEntries } from "./entries";
import { gatherTexts } from "./gather";
import { compareReferences, type Resolved, toReferences } from "./lines";
import { findLocalCalls } from "./local";
import { findMissingLaunches } from "./missing";
import { createNameSearch, type NameMatches, type NameSearch } from "./name-search";
import { findPartUses, foldPart } from "./plugin-parts";
import { createResolver, isInPlugin, listSearchNames } from "./resolve";
import type { HostFiles, Text } from "./text";

export type GraphBuilder = (found: readonly HostFiles[], context: ScanContext) => Graph;

/** What it has searched stays known from one scan to the next. */
export function createGraphBuilder(): GraphBuilder {
  const [searchAgents, searchParts] = [createNameSearch(), createNameSearch()];
  return (found, context) => buildGraph(found, context, searchAgents, searchParts);
}

function buildGraph(
  found: readonly HostFiles[],
  context: ScanContext,
  searchAgents: NameSearch,
  searchParts: NameSearch,
): Graph {
  const agents = found.flatMap(({ definitions }) => definitions);
  const parts = found
    .flatMap(({ companions }) => companions)
    .filter(({ kind }) => kind === "skill" || kind === "command");
  // Every scan looks for missing agents, and should not have to walk the project for that.
  const getNearTexts = once(() => gatherTexts(found, context, NOTHING_BELOW));
  const getTexts = once(() => {
    const below = listBelow(found, context);
    return below.files.length + below.leftOut.length > 0 ? gatherTexts(found, context, below) : getNearTexts();
  });
  const getTextsByPath = once(() => new Map(getTexts().all.map((text) => [text.file.path, text])));
  const getResolver = once(() => createResolver(agents));
  const getNames = once(() => new Set(agents.filter((agent) => !agent.localPrefixes).flatMap(listSearchNames)));
  const getMatches = once(() => searchAgents([...getNames()], getTexts().all));

  // An `Agent` shares its answers with the `Definition` that it was made from.
  const known = new Map(agents.map((agent) => [agent.id, agent]));
  const toOwn = (agent: Definition): Definition => {
    const own = known.get(agent.id);
    return own?.excerpt === agent.excerpt && own.name === agent.name ? own : agent;
  };

  const resolveAll = memoize((agent: Definition): Resolved[] => {
    if (agent.localPrefixes) return findLocalCalls(agent, getTextsByPath().get(agent.path));
    const names = listSearchNames(agent);
    const matches = names.every((name) => getNames().has(name)) ? getMatches() : searchAgents(names, getTexts().all);
    return names
      .flatMap((name) => matches.get(name) ?? [])
      .flatMap((match) => {
        const kind = getResolver()(agent, match);
        return kind ? { kind, text: match.text, at: match.at } : [];
      });
  });

  const getEntries = once(() => {
    const launches = agents.flatMap((agent) =>
      resolveAll(agent).flatMap(({ kind, text }) => (kind === "launch" ? { text, path: agent.path } : [])),
    );
    const launchedIn = groupBy(launches, ({ text }) => text);
    const listNext = memoize((text: Text) => {
      const launched = (launchedIn.get(text) ?? []).flatMap(({ path }) => getTextsByPath().get(path) ?? []);
      return [...listParts(text), ...launched.filter(({ source }) => source === "agent")];
    });
    return traceEntries(getTexts().all, listNext);
  });
  const listEntries = (text: Text): readonly string[] => getEntries().get(text) ?? [];
  const listReferences = memoize((agent: Definition) => toReferences(resolveAll(agent), listEntries));

  const getLaunches = once((): Launch[] =>
    agents.flatMap((agent) =>
      listReferences(agent).flatMap((reference) =>
        reference.kind === "launch" ? { agentId: agent.id, reference } : [],
      ),
    ),
  );
  const getLaunchesByAgent = once(() => groupBy(getLaunches(), ({ reference }) => reference.fromAgent));
  const getMissing = once(() => findMissingLaunches(getNearTexts().all, context.target.root));
  const getPartMatches = once(() =>
    searchParts(parts.filter(({ scope }) => scope === "plugin").map(foldPart), getTexts().all),
  );

  const describe = (uses: Resolved[], names: OutsideReference["names"]): OutsideReference[] =>
    toReferences(uses, listEntries).map((reference) => ({ names, ...reference }));

  function listPartUses(plugin: string, own: readonly PluginPart[], matches: NameMatches): OutsideReference[] {
    const taken = new Set(parts.map(({ name }) => foldName(name)));
    return own.flatMap((part) => {
      const uses = findPartUses(part, plugin, matches, taken.has(foldPart(part)));
      return describe(uses, { kind: part.kind === "skill" ? "skill" : "command", name: part.name });
    });
  }

  function referencesInto(plugin: string): OutsideReference[] {
    const toAgents = agents
      .filter((agent) => agent.plugin === plugin)
      .flatMap((agent) => {
        const outside = resolveAll(agent).filter(({ text }) => !isInPlugin(text, plugin));
        return describe(outside, { kind: "agent", name: agent.name ?? agent.file });
      });
    const own = parts.filter(({ scope, name }) => scope === "plugin" && name.startsWith(`${plugin}:`));
    const toParts = own.length > 0 ? listPartUses(plugin, own, getPartMatches()) : [];
    return [...toAgents, ...toParts].sort(compareReferences);
  }

  return {
    referencesTo: (agent) => listReferences(toOwn(agent)),
    reachedBy: (agent) => (resolveAll(toOwn(agent)).some(({ kind }) => kind === "launch") ? "name" : "description"),
    launchesFrom: (agent) => getLaunchesByAgent().get(agent.id) ?? [],
    launchesUnder: (entry) =>
      (getLaunchesByAgent().get(null) ?? []).filter(({ reference }) => reference.listEntries().includes(entry)),
    referencesInto,
    referencesToParts: (plugin, own) =>
      own.length > 0 ? listPartUses(plugin, own, searchParts(own.map(foldPart), getTexts().all)) : [],
    get missing(): MissingLaunch[] {
      return getMissing();
    },
    get search(): Search {
      return getTexts().search;
    },
  };
}
