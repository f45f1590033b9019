import type { ReactNode } from "react";

const HEIGHT = 16;
const STEP = 4;

/** Plain SVG, since a chart per row would be too heavy for a long table. An uncovered week is a gap. */
export function Sparkline({ weeks }: { weeks: readonly (number | null)[] }): ReactNode {
  const most = Math.max(1, ...weeks.map((launches) => launches ?? 0));
  const bars = weeks.map((launches, week) =>
    launches === null ? "" : `M${week * STEP + 1.5} ${HEIGHT}v-${Math.max(1, (HEIGHT * launches) / most).toFixed(1)}`,
  );
  return (
    <svg
      role="img"
      aria-label={`Launches per week: ${weeks.map((launches) => launches ?? "unknown").join(", ")}`}
      width={weeks.length * STEP}
      height={HEIGHT}
      className="shrink-0 max-xl:hidden"
    >
      <path d={bars.join("")} strokeWidth={3} className="stroke-accent/70" />
    </svg>
  );
}
