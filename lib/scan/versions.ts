import { HOSTS, hostWithId } from "@/lib/hosts/hosts";
import type { HostId } from "@/lib/model/agents/agent";
import type { AssumedVersion, Scan } from "@/lib/model/scanning/scan";

/** For the JSON: every host that has versions, under its own key, with null where none of its files were read. */
export function versionsByKey(facts: Scan["facts"]): Record<string, AssumedVersion | null> {
  return Object.fromEntries(
    HOSTS.flatMap(({ id, versionKey }) => (versionKey ? [[versionKey, facts[id]?.assumed ?? null]] : [])),
  );
}

export function describeVersion(facts: Scan["facts"], host: HostId): string | null {
  const assumed = facts[host]?.assumed;
  return assumed ? `Read as ${hostWithId(host).label} ${assumed.version}: ${assumed.because}` : null;
}
