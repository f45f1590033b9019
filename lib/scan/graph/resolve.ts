import path from "node:path";
import { foldName, isPlainWord, shortenName } from "@/lib/analysis/launches/names";
import { isInside } from "@/lib/documents/folders";
import type { Agent, Definition } from "@/lib/model/agents/agent";
import { memoize, unique } from "@/lib/model/base/collections";
import { type Passage, spanOf } from "@/lib/model/base/text";
import type { ReferenceKind } from "@/lib/model/scanning/graph";
import type { NameMatch } from "./name-search";
import type { Text } from "./text";

/** Written for people to read, so nothing in it is an order to the host. */
const DOCUMENTATION = /^(readme|changelog|changes|history|contributing|license|release[-_]notes)\b/i;

const listCallNames = memoize(({ name, aliases }: Definition) =>
  name === null ? [] : [name, ...aliases].map(foldName),
);

const findStem = memoize(({ path: file }: Definition) => (file.endsWith(".md") ? path.basename(file, ".md") : null));

/** The folded words by which a text could name the agent or its file. */
export function listSearchNames(agent: Definition): string[] {
  const stem = findStem(agent);
  if (agent.isNote) return [];
  return unique([...listCallNames(agent).map(shortenName), ...(stem === null ? [] : [`${foldName(stem)}.md`])]);
}

/** Whether that line is part of the agent's own text. */
export function holdsLine({ excerpt, body }: Definition, file: string, line: number): boolean {
  const holds = (passage: Passage): boolean =>
    passage.path === file && line >= passage.firstLine && line <= spanOf(passage).end;
  return holds(excerpt) || body.some(holds);
}

const listPlugins = memoize(({ areas, agents }: Text) =>
  unique((agents.length > 0 ? agents : areas).flatMap(({ plugin }) => plugin ?? [])),
);

export function isInPlugin(text: Text, plugin: string): boolean {
  return listPlugins(text).includes(plugin);
}

/** A description tells the host whom else it could choose, and the agent itself never reads it. */
function isInDescription({ descriptionLines }: Definition, line: number): boolean {
  return descriptionLines !== null && line >= descriptionLines.start && line <= descriptionLines.end;
}

export const isDocumentation = memoize(
  ({ file, entry, source }: Text) =>
    entry === null && source !== "agent" && DOCUMENTATION.test(path.basename(file.path)),
);

/** What a match is, given that it stands for the agent. Only text that a host follows can launch anything. */
export function weigh({ text, at }: NameMatch): ReferenceKind {
  if (at.standing === "doubtful") return "possible";
  if (at.standing === "named" || isDocumentation(text)) return "mention";
  const { source, agents, isReached, file } = text;
  // There, a call is a rule of permission.
  if (source === "settings" && /\([^)"]*$/.test(file.text.slice(Math.max(0, at.start - 60), at.start)))
    return "mention";
  if (source === "agent" && agents.some((agent) => isInDescription(agent, at.line))) return "mention";
  if (source === "agent" && agents.every(({ status }) => status !== "active")) return "mention";
  // A path can be built in ways that cannot be followed, so the host's own syntax counts wherever it stands.
  if (at.standing === "dispatched") return "launch";
  if (!isReached) return "mention";
  return at.standing === "ordered" || source === "skill" || source === "command" || source === "other"
    ? "launch"
    : "mention";
}

export type Resolver = (
  agent: Definition & Partial<Pick<Agent, "otherReadings">>,
  match: NameMatch,
) => ReferenceKind | null;

/** Decides, as the host would, whether a name stands for this agent or for a namesake. Null if it does not. */
export function createResolver(agents: readonly Definition[]): Resolver {
  const active = agents.filter(({ status }) => status === "active");
  const answering = new Set(active.flatMap((agent) => listCallNames(agent).map((name) => `${agent.host} ${name}`)));
  const byId = new Map(active.map((agent) => [agent.id, agent]));
  const isAnswered = (host: string, name: string): boolean => answering.has(`${host} ${name}`);

  function hasOwnNamesake({ text, at }: NameMatch, host: string): boolean {
    return listPlugins(text).some((plugin) => isAnswered(host, `${foldName(plugin)}:${at.folded}`));
  }

  function resolveName(agent: Definition, match: NameMatch): ReferenceKind | null {
    const { text, at } = match;
    const names = listCallNames(agent);
    const full = foldName(at.qualifier) + at.folded;
    const isDispatched = at.standing === "dispatched";
    if (names.includes(full)) {
      // A plugin's prose means its own agent of that name. Its calls get the one without a prefix.
      return at.qualifier === "" && !isDispatched && hasOwnNamesake(match, agent.host) ? "possible" : weigh(match);
    }
    if (!names.some((name) => shortenName(name) === at.folded)) return null;
    if (at.qualifier !== "") return isAnswered(agent.host, full) ? null : "possible";
    const isTaken = isAnswered(agent.host, full);
    if (agent.plugin !== null && isInPlugin(text, agent.plugin))
      return isTaken && isDispatched ? "possible" : weigh(match);
    // Elsewhere the host does not take the short name, though a model may supply the prefix.
    const isUnlikely = isPlainWord(at.folded) && at.standing === "doubtful";
    return isTaken || isUnlikely || hasOwnNamesake(match, agent.host) ? null : "possible";
  }

  return (agent, match) => {
    const { text, at } = match;
    if (holdsLine(agent, text.file.path, at.line)) return null;
    const readers = [agent, ...(agent.otherReadings ?? [])];
    if (!text.hosts.some(({ host }) => readers.some((reader) => reader.host === host))) {
      const meansItsOwn = text.hosts.some(({ host }) => isAnswered(host, at.folded));
      if (meansItsOwn || text.source === "agent" || text.source === "settings") return null;
    }
    if (at.isFile) {
      const isElsewhere = agent.plugin !== null && !isInPlugin(text, agent.plugin);
      return at.written === findStem(agent) && !isElsewhere ? "mention" : null;
    }
    const kind = resolveName(agent, match);
    const winner = byId.get(agent.shadowedBy ?? "");
    // Within the winner's scope, every launch goes to the winner.
    return kind === "launch" && winner && isInside(text.file.path, findScopeFolder(winner, text)) ? "mention" : kind;
  };
}

function findScopeFolder({ root }: Definition, { hosts }: Text): string {
  return hosts[0].reach.areas.find((area) => area.path === root)?.project ?? root;
}
