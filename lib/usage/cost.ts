import { groupBy, sumOf } from "@/lib/model/base/collections";
import { compareText } from "@/lib/model/base/text";
import type { Launch, RunCost, Spread } from "@/lib/model/run-cost";

export function hasCost({ tokens, model, durationMs }: Launch): boolean {
  return (tokens ?? model ?? durationMs) !== null;
}

/** Null where no launch has any figure. A launch that lacks one is left out of it, and is never taken as zero. */
export function summarizeCost(launches: readonly Launch[]): RunCost | null {
  const metered = launches.filter(hasCost).length;
  if (metered === 0) return null;
  const models = [...groupBy(launches, ({ model }) => model)].flatMap(([name, own]) =>
    name === null ? [] : { name, launches: own.length },
  );
  return {
    launches: metered,
    tokens: measureSpread(launches.map(({ tokens }) => tokens)),
    durationMs: measureSpread(launches.map(({ durationMs }) => durationMs)),
    models: models.sort((a, b) => b.launches - a.launches || compareText(a.name, b.name)),
  };
}

function measureSpread(figures: readonly (number | null)[]): Spread | null {
  const sorted = Float64Array.from(figures.filter((figure) => figure !== null)).sort();
  const { length } = sorted;
  const [low, high, most] = [sorted[(length - 1) >> 1], sorted[length >> 1], sorted.at(-1)];
  if (low === undefined || high === undefined || most === undefined) return null;
  return { launches: length, median: Math.round((low + high) / 2), most, total: sumOf(sorted, (figure) => figure) };
}
