import { hostWithId } from "@/lib/hosts/hosts";
import { type Agent, isListed, listReadings, residentWords } from "@/lib/model/agents/agent";
import { groupBy } from "@/lib/model/base/collections";
import type { Share } from "@/lib/model/views/agents";

/** Resident words by scope, each plugin or bot apart, and each host apart where there are several. */
export function sharesByScope(agents: readonly Agent[]): Share[] {
  const listed = listReadings(agents).filter(isListed);
  const hasOneHost = new Set(listed.map(({ host }) => host)).size === 1;
  const filterFor = ({ host, scope, plugin, group }: Agent): string =>
    String(
      new URLSearchParams({
        ...(!hasOneHost && { host: host }),
        ...(group ? { group } : plugin ? { plugin } : { scope }),
      }),
    );

  return [...groupBy(listed, filterFor)]
    .flatMap(([filter, own]) =>
      own.slice(0, 1).map(({ host, scope, plugin, group }) => ({
        label: `${hasOneHost ? "" : `${hostWithId(host).label}, `}${group ?? (plugin ? `plugin ${plugin}` : scope)}`,
        href: `/agents?${filter}`,
        words: residentWords(own),
        agents: own.length,
      })),
    )
    .sort((a, b) => b.words - a.words);
}
