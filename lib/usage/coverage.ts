import { sumOf, unique } from "@/lib/model/base/collections";
import { DAY_MS, type Period, type ReadPeriod } from "@/lib/model/usage";
import { findStretchesAlive, hasDied, isLongSilence } from "./log/life";

/** For this long a read stands for the present. Every count is a lower bound, so it stays true. */
const FRESH_MS = DAY_MS;

/** Adds a read's period. It joins an earlier one only where their records overlap, so a rotated log leaves a gap. */
export function withPeriod(periods: readonly ReadPeriod[], added: ReadPeriod): ReadPeriod[] {
  const lastOf = (period: ReadPeriod): number => period.lastEventAt ?? period.to;
  const overlaps = (period: ReadPeriod): boolean => added.from <= lastOf(period) && period.from <= lastOf(added);
  const joined = [...periods.filter(overlaps), added];
  const whole = {
    from: Math.min(...joined.map((period) => period.from)),
    to: Math.max(...joined.map((period) => period.to)),
    ...(added.lastEventAt !== undefined && {
      lastEventAt: Math.max(...joined.map(lastOf)),
      signsOfLife: unique(joined.flatMap((period) => period.signsOfLife ?? [])),
      deaths: unique(joined.flatMap(listDeaths)),
    }),
  };
  return [...periods.filter((period) => !overlaps(period)), whole];
}

function listDeaths({ to, lastEventAt = to, deaths = [] }: ReadPeriod): number[] {
  return isLongSilence({ from: lastEventAt, to }) ? [...deaths, lastEventAt] : deaths;
}

/** What a source covers. `launchTimes` are those of the launches that transcripts show, and `events` a log's own. */
export function measureCoverage(
  { periods, readAt }: { periods: readonly ReadPeriod[]; readAt: number | null },
  launchTimes: readonly number[],
  now: number,
  events: readonly { at: number }[] = [],
): Period[] {
  const stretches = periods.flatMap((period): Period[] => {
    const { from, lastEventAt } = period;
    const to = readAt !== null && period.to >= readAt && now - period.to < FRESH_MS ? now : period.to;
    if (lastEventAt === undefined) return [{ from, to }];
    const lines = [...events.map(({ at }) => at), ...(period.signsOfLife ?? [])];
    const alive = findStretchesAlive({ from, to: lastEventAt }, lines, launchTimes, period.deaths);
    return hasDied({ from: lastEventAt, to: period.to }, launchTimes) ? alive : [...alive, { from: lastEventAt, to }];
  });
  return unite(stretches.map(({ from, to }) => ({ from, to: Math.min(now, to) })));
}

/** In order, and none touching another. */
export function unite(periods: readonly Period[]): Period[] {
  const united: Period[] = [];
  for (const { from, to } of periods.toSorted((a, b) => a.from - b.from)) {
    const last = united.at(-1);
    if (last && from <= last.to) last.to = Math.max(last.to, to);
    else if (from <= to) united.push({ from, to });
  }
  return united;
}

export function intersect(some: readonly Period[], others: readonly Period[]): Period[] {
  return unite(some.flatMap((a) => others.map((b) => ({ from: Math.max(a.from, b.from), to: Math.min(a.to, b.to) }))));
}

/** `coverage` must be united. */
export function isCovered(coverage: readonly Period[], { from, to }: Period): boolean {
  return coverage.some((period) => period.from <= from && to <= period.to);
}

export function lastDays(days: number, now: number): Period {
  return { from: now - days * DAY_MS, to: now };
}

export function daysCovered(coverage: readonly Period[], window: Period): number {
  return Math.floor(sumOf(intersect(coverage, [window]), ({ from, to }) => to - from) / DAY_MS);
}
