import { sumOf } from "@/lib/model/base/collections";
import { type Count, DAY_MS, type Period, type Usage, type Week, type WindowDays } from "@/lib/model/usage";
import { summarizeCost } from "./cost";
import { daysCovered, isCovered, lastDays } from "./coverage";
import type { UsageEvent } from "./events";

export const WEEK_MS = 7 * DAY_MS;
const WEEKS_PER_AGENT = 13;
/** An event later than now by more than this is in no window. */
const CLOCK_SKEW_MS = DAY_MS;

/** `knownSince` is when the agent is first known to have existed; null for a name without a definition. */
export type Tally = (events: readonly UsageEvent[], knownSince: number | null) => Usage;

/** Works out once what `coverage` means for each window, to count many agents against it. */
export function tallyAgainst(coverage: readonly Period[], now: number): Tally {
  const counters = { 7: counter(7, coverage, now), 30: counter(30, coverage, now), 90: counter(90, coverage, now) };
  const weeks = emptyWeeks(WEEKS_PER_AGENT, coverage, now);
  const longestWindow = lastDays(90, now);

  return (events, knownSince) => {
    const used = events.filter((event) => event.kind !== "failed");
    const times = launchTimesIn(used);
    const metered = used.filter((event) => event.tokens !== null);
    return {
      windows: { 7: counters[7](times), 30: counters[30](times), 90: counters[90](times) },
      seen: times.length,
      failed: events.length - used.length,
      mainSessions: used.length - times.length,
      lastUsed: used.length > 0 ? used.reduce((last, event) => Math.max(last, event.at), 0) : null,
      tokens: metered.length > 0 ? sumOf(metered, (event) => event.tokens ?? 0) : null,
      cost: summarizeCost(used.filter((event) => event.kind === "launch")),
      isNew: knownSince !== null && knownSince > longestWindow.from && used.every(({ at }) => at > longestWindow.from),
      weeks: withLaunches(weeks, times, now),
    };
  };
}

export function launchTimesIn(events: readonly UsageEvent[]): number[] {
  return events.filter((event) => event.kind === "launch").map((event) => event.at);
}

function counter(days: WindowDays, coverage: readonly Period[], now: number): (times: readonly number[]) => Count {
  const window = lastDays(days, now);
  const isMeasured = isCovered(coverage, window);
  const coveredDays = daysCovered(coverage, window);
  const isOnCoveredDay = (at: number): boolean => isCovered(coverage, { from: at, to: Math.min(at, now) });

  return (times) => {
    const inWindow = times.filter((at) => at >= window.from && at <= now + CLOCK_SKEW_MS);
    if (isMeasured) return { kind: "at-least", launches: inWindow.length };
    const seen = coveredDays > 0 ? inWindow.filter(isOnCoveredDay).length : inWindow.length;
    return { kind: "unmeasured", seen, coveredDays };
  };
}

/** Weeks are counted back from now, so that the last is as long as the others. */
export function emptyWeeks(count: number, coverage: readonly Period[], now: number): Week[] {
  return Array.from({ length: count }, (_, index): Week => {
    const start = now - (count - index) * WEEK_MS;
    return { start, launches: 0, covered: isCovered(coverage, { from: start, to: start + WEEK_MS }) };
  });
}

export function withLaunches(empty: Week[], times: readonly number[], now: number): Week[] {
  if (times.length === 0) return empty;
  const weeks = empty.map((week) => ({ ...week }));
  for (const at of times) {
    const weeksAgo = Math.max(1, Math.ceil((now - at) / WEEK_MS));
    const week = weeks.at(-weeksAgo);
    if (week && at <= now + CLOCK_SKEW_MS) week.launches++;
  }
  return weeks;
}
