import { groupBy } from "@/lib/model/base/collections";
import type { UsageEvent } from "./events";

/** A hook fires this soon after the call, and its log may round the time down. */
const HOOK_DELAY = { least: -5_000, most: 5 * 60_000 };

/**
 * A hook also fires for a launch that the host then refuses. Takes one such line out of `logged` for each refusal in
 * `complete`, the events of the sources that have every launch. `resolve` gives a launch its agent's own name.
 */
export function withoutRefused(
  logged: UsageEvent[],
  complete: readonly UsageEvent[],
  resolve: (event: UsageEvent) => UsageEvent,
): UsageEvent[] {
  const refusals = complete.filter(({ kind }) => kind === "failed");
  if (refusals.length === 0 || logged.length === 0) return logged;

  const ran = new Set(complete.flatMap(({ kind, id }) => (kind === "launch" ? (id ?? []) : [])));
  const doubtful = logged.filter(({ kind, id }) => kind === "launch" && (id === null || !ran.has(id)));
  const byName = groupBy(doubtful, (event) => resolve(event).name);
  const refused = new Set<UsageEvent>();
  for (const refusal of refusals) {
    const fits = (line: UsageEvent): boolean =>
      line.at - refusal.at >= HOOK_DELAY.least &&
      line.at - refusal.at <= HOOK_DELAY.most &&
      (line.session ?? refusal.session) === (refusal.session ?? line.session) &&
      !refused.has(line);
    const line = byName.get(resolve({ ...refusal, kind: "launch" }).name)?.find(fits);
    if (line) refused.add(line);
  }
  return logged.filter((event) => !refused.has(event));
}
