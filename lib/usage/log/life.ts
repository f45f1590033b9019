import { DAY_MS, type Period } from "@/lib/model/usage";

const LONG_SILENCE_MS = 30 * DAY_MS;
/** A log that is seldom written may be silent for up to two months and be alive. */
const LONGEST_SILENCE_MS = 62 * DAY_MS;
/** One that wrote on this many days, in as long a time before its silence, is not seldom written. */
const BUSY_DAYS = 4;
/** A hook and a transcript date the same launch a little differently. */
const CLOCK_SLACK_MS = 5 * 60_000;
/** Some loggers write a launch down only when it has finished. */
const LONGEST_RUN_MS = DAY_MS;

export function isLongSilence({ from, to }: Period): boolean {
  return to - from >= LONG_SILENCE_MS;
}

/** For the silence from a log's last line to a read. `launchTimes` are those that other records show. */
export function hasDied(silence: Period, launchTimes: readonly number[]): boolean {
  return isLongSilence(silence) || hasMissedLaunch(silence, launchTimes);
}

function hasMissedLaunch({ from, to }: Period, launchTimes: readonly number[]): boolean {
  return to > from && launchTimes.some((at) => at > from + CLOCK_SLACK_MS && at <= to);
}

/** Cuts the silences in which a log was dead out of `span`. `deaths` are as in `ReadPeriod`. */
export function findStretchesAlive(
  span: Period,
  lineTimes: readonly number[],
  launchTimes: readonly number[],
  deaths: readonly number[] = [],
): Period[] {
  function wasDead({ from, to }: Period): boolean {
    if (to - from > LONGEST_SILENCE_MS || hasMissedLaunch({ from, to: to - LONGEST_RUN_MS }, launchTimes)) return true;
    if (!isLongSilence({ from, to })) return false;
    const before = lineTimes.filter((at) => at <= from && at > from - (to - from));
    const wasBusy = new Set(before.map((at) => Math.floor(at / DAY_MS))).size >= BUSY_DAYS;
    return wasBusy || deaths.some((at) => Math.abs(at - from) < DAY_MS);
  }
  return cutAtSilences(span, lineTimes, wasDead);
}

/** What is left of `span`, in order, without those silences between `times` that are gaps. */
export function cutAtSilences(span: Period, times: readonly number[], isGap: (silence: Period) => boolean): Period[] {
  const within = times.filter((at) => at > span.from && at < span.to).sort((a, b) => a - b);
  let last = { from: span.from, to: span.from };
  const stretches = [last];
  for (const at of [...within, span.to]) {
    if (isGap({ from: last.to, to: at })) {
      last = { from: at, to: at };
      stretches.push(last);
    }
    last.to = at;
  }
  return stretches.filter(({ from, to }) => from < to);
}
