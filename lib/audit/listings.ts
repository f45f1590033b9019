import {
  type Agent,
  type GroupTotal,
  isListed,
  listingKey,
  listReadings,
  residentWords,
} from "@/lib/model/agents/agent";
import { groupBy } from "@/lib/model/base/collections";
import type { Scan } from "@/lib/model/scanning/scan";

/** The listed agents that one router chooses among, along with this one. */
export function listPeers({ agents }: Scan, agent: Agent): Agent[] {
  return listReadings(agents).filter((other) => listingKey(other) === listingKey(agent) && isListed(other));
}

/** The heaviest first. None for a host whose agents share one listing. */
export function sumByGroup(agents: readonly Agent[]): GroupTotal[] {
  return [...groupBy(agents.filter(isListed), ({ group }) => group)]
    .flatMap(([name, own]) => (name ? { name, agents: own.length, words: residentWords(own) } : []))
    .sort((a, b) => b.words - a.words);
}
