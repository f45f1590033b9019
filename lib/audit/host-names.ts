import { hostWithId } from "@/lib/hosts/hosts";
import { type HostId, listReadings } from "@/lib/model/agents/agent";
import { memoize } from "@/lib/model/base/collections";
import type { Scan } from "@/lib/model/scanning/scan";

/** Those with an agent, on or off, or with anything else to send. */
export const listHostsInView = memoize(
  ({ agents, resident }: Scan): ReadonlySet<HostId> =>
    new Set([...listReadings(agents).filter(({ isNote }) => !isNote), ...resident].map(({ host }) => host)),
);

/** A host's label where it takes one to tell copies apart, and else null. `gone` are hosts that only a record names. */
export function nameHostsIn(scan: Scan, gone: readonly (HostId | null)[] = []): (host: HostId | null) => string | null {
  const hosts = new Set([...listHostsInView(scan), ...gone.filter((host) => host !== null)]);
  return (host) => (host !== null && hosts.size > 1 ? hostWithId(host).label : null);
}
