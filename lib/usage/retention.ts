import { DAY_MS, type ReadPeriod, type Retention } from "@/lib/model/usage";

/** The setting may have changed at any time since the last read, so the shorter of the two is taken to have held. */
export function advanceRetention(before: Retention | null, keptDays: number, now: number): Retention {
  const shortest = Math.min(keptDays, before?.keptDays ?? keptDays);
  return { keptDays, deletedBefore: Math.max(before?.deletedBefore ?? 0, now - shortest * DAY_MS) };
}

export function clipToRetention(period: ReadPeriod, retention: Retention | null): ReadPeriod | null {
  const from = Math.max(period.from, retention?.deletedBefore ?? period.from);
  return from <= period.to ? { ...period, from } : null;
}
