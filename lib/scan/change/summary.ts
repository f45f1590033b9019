import { HOSTS } from "@/lib/hosts/hosts";
import { type Agent, isListed, labelOf, listReadings, residentWords } from "@/lib/model/agents/agent";
import { sumOf, uniqueBy } from "@/lib/model/base/collections";
import type { Change } from "./change";

export interface Shift {
  before: number;
  after: number;
}

export interface AgentShift {
  name: string;
  host: string;
  path: string;
  kind: "added" | "removed" | "unlisted" | "listed" | "grown" | "shrunk" | "renamed";
  /** Only where it had another. */
  oldName: string | null;
  words: Shift;
}

export interface HostShift {
  label: string;
  words: Shift;
  tokens: Shift;
  /** It lists none of its agents on either side, as in a folder that it has not been told to trust. */
  listsNone: boolean;
  /** Changed descriptions that the figures leave out, since it lists them on neither side. */
  uncounted: number;
}

/** What a change does to the listing. */
export interface ChangeSummary {
  base: string;
  commit: string;
  /** Of the definitions that the base had among the named paths. */
  filesBefore: number;
  words: Shift;
  tokens: Shift;
  /** The same two for each host that has agents. No session pays for their sum. */
  hosts: HostShift[];
  /** The largest shift first. */
  agents: AgentShift[];
}

export function summarize(changes: readonly Change[], base: string, commit: string): ChangeSummary {
  const pairs = uniqueBy(changes.flatMap(listPairs), ({ old, agent }) => {
    const { host, path, name } = (agent ?? old) as Agent;
    return [Boolean(agent), host, path, name].join("\n");
  });
  const before = pairs.flatMap(({ old }) => old ?? []);
  const after = pairs.flatMap(({ agent }) => agent ?? []);
  const countTokens = (agents: Agent[]): number => sumOf(agents, (agent) => agent.listingTokens);
  const measure = ({ words }: AgentShift): number => Math.abs(words.after - words.before);
  const compare = (was: Agent[], is: Agent[]): Pick<ChangeSummary, "words" | "tokens"> => ({
    words: { before: residentWords(was), after: residentWords(is) },
    tokens: { before: countTokens(was), after: countTokens(is) },
  });
  const hosts = HOSTS.flatMap(({ id, label }) => {
    const pickOwn = (agents: Agent[]): Agent[] => listReadings(agents).filter(({ host }) => host === id);
    const [was, is] = [pickOwn(before), pickOwn(after)];
    if (was.length + is.length === 0) return [];
    const uncounted = pairs.filter(({ old, agent }) => {
      const sides = pickOwn([old ?? [], agent ?? []].flat());
      return sides.length > 0 && !sides.some(isListed) && old?.description !== agent?.description;
    }).length;
    return { label, ...compare(was, is), listsNone: ![...was, ...is].some(isListed), uncounted };
  });
  return {
    base,
    commit,
    filesBefore: new Set(before.map(({ path }) => path)).size,
    ...compare(before, after),
    hosts,
    agents: pairs.flatMap(({ old, agent }) => describeShift(old, agent) ?? []).sort((a, b) => measure(b) - measure(a)),
  };
}

function listPairs({ before, after, counterparts, isWanted }: Change): { old?: Agent; agent?: Agent }[] {
  const isShown = (agent: Agent): boolean => isWanted(agent.path) && !agent.isNote;
  const today = new Set<Agent | undefined>(after.agents.filter(isShown));
  return [
    ...after.agents.filter(isShown).map((agent) => ({ old: counterparts.get(agent), agent })),
    ...before.agents.filter((old) => isShown(old) && !today.has(counterparts.get(old))).map((old) => ({ old })),
  ];
}

function describeShift(old: Agent | undefined, agent: Agent | undefined): AgentShift | null {
  const words = { before: residentWords(old ? [old] : []), after: residentWords(agent ? [agent] : []) };
  const oldName = old?.name && agent?.name && old.name !== agent.name ? old.name : null;
  const kind = classify(old, agent, words) ?? (oldName === null ? null : "renamed");
  const shown = agent ?? old;
  return kind && shown
    ? { name: shown.name ?? labelOf(old ?? shown), host: shown.host, path: shown.path, kind, oldName, words }
    : null;
}

function classify(old: Agent | undefined, agent: Agent | undefined, words: Shift): AgentShift["kind"] | null {
  if (!old) return "added";
  if (!agent) return "removed";
  if ((old.listingLine === null) !== (agent.listingLine === null))
    return agent.listingLine === null ? "unlisted" : "listed";
  if (words.after === words.before) return null;
  return words.after > words.before ? "grown" : "shrunk";
}

export function changeJson({ base, commit, words, tokens, agents }: ChangeSummary): Record<string, unknown> {
  return {
    base,
    commit,
    desc_words: words,
    listing_tokens: tokens,
    agents: agents.map(({ name, host, path, kind, oldName, words }) => ({
      name,
      dialect: host,
      path,
      change: kind,
      old_name: oldName,
      desc_words: words,
    })),
  };
}
