import { sumOf } from "@/lib/model/base/collections";
import { DAY_MS, type Period, type ReadPeriod } from "@/lib/model/usage";

const LONGEST_SILENCE_MS = 30 * DAY_MS;
/** A hook and a transcript date the same launch a little differently. */
const CLOCK_SLACK_MS = 5 * 60_000;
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
    ...(added.lastEventAt !== undefined && { lastEventAt: Math.max(...joined.map(lastOf)) }),
  };
  return [...periods.filter((period) => !overlaps(period)), whole];
}

/** What a source covers. `launchTimes` are those of the launches that transcripts show. */
export function measureCoverage(
  { periods, readAt }: { periods: readonly ReadPeriod[]; readAt: number | null },
  launchTimes: readonly number[],
  now: number,
): Period[] {
  const endOf = ({ to, lastEventAt }: ReadPeriod): number => {
    if (lastEventAt !== undefined && hasDied(lastEventAt, to, launchTimes)) return lastEventAt;
    return readAt !== null && to >= readAt && now - to < FRESH_MS ? now : to;
  };
  return unite(periods.map((period) => ({ from: period.from, to: Math.min(now, endOf(period)) })));
}

function hasDied(lastEventAt: number, readAt: number, launchTimes: readonly number[]): boolean {
  if (readAt - lastEventAt >= LONGEST_SILENCE_MS) return true;
  return launchTimes.some((at) => at > lastEventAt + CLOCK_SLACK_MS && at <= readAt);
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
