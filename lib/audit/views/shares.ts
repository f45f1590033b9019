import { type Agent, DIALECT_LABELS, isListed, residentWords } from "@/lib/model/agent";
import { groupBy } from "@/lib/model/collections";
import type { Share } from "@/lib/model/views";

/** Resident words by scope, each plugin apart, and each host apart where there are several. */
export function sharesByScope(agents: readonly Agent[]): Share[] {
  const listed = agents.filter(isListed);
  const hasOneHost = new Set(listed.map(({ dialect }) => dialect)).size === 1;
  const filterFor = ({ dialect, scope, plugin }: Agent): string =>
    String(new URLSearchParams({ ...(!hasOneHost && { host: dialect }), ...(plugin ? { plugin } : { scope }) }));

  return [...groupBy(listed, filterFor)]
    .flatMap(([filter, group]) =>
      group.slice(0, 1).map(({ dialect, scope, plugin }) => ({
        label: `${hasOneHost ? "" : `${DIALECT_LABELS[dialect]}, `}${plugin ? `plugin ${plugin}` : scope}`,
        href: `/agents?${filter}`,
        words: residentWords(group),
        agents: group.length,
      })),
    )
    .sort((a, b) => b.words - a.words);
}
