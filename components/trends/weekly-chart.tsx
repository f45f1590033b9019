import type { ReactNode } from "react";
import { Bar, BarChart, CartesianGrid, XAxis, YAxis } from "recharts";
import type { PlainColumn } from "@/components/ui/plain-table";
import { formatTime, Time } from "@/components/ui/time";
import { plural } from "@/lib/model/base/text";
import type { Week } from "@/lib/model/usage";
import { ACCENT, AXIS, CHART, COUNT_AXIS, Figure, GRID, STILL, Tip } from "./chart-parts";
import { chooseDateFormat } from "./layout";

function describe({ launches, covered }: Week): string {
  const count = plural(launches, "launch", "launches");
  if (covered) return count;
  return launches > 0 ? `${count}, partly covered` : "not covered";
}

const COLUMNS: PlainColumn<Week>[] = [
  { label: "Week from", cell: ({ start }) => <Time at={start} /> },
  { label: "Launches", cell: describe, isNumber: true },
];

interface WeeklyChartProps {
  label: string;
  weeks: readonly Week[];
  height: number;
}

export function WeeklyChart({ label, weeks, height }: WeeklyChartProps): ReactNode {
  const data = weeks.map((week) => ({ ...week, gap: week.covered ? 0 : 1 }));
  const format = chooseDateFormat(weeks[0]?.start ?? 0, Date.now());
  const hasGaps = weeks.some(({ covered }) => !covered);
  return (
    <Figure
      label={label}
      columns={COLUMNS}
      rows={weeks}
      keyOf={({ start }) => start}
      caption={hasGaps && "In grey weeks some days have no records, so there may have been more launches."}
    >
      <BarChart {...CHART} data={data} style={{ width: "100%", height }}>
        <CartesianGrid {...GRID} />
        <XAxis
          {...AXIS}
          dataKey="start"
          minTickGap={28}
          interval="equidistantPreserveStart"
          tickFormatter={(start: number) => formatTime(start, format)}
        />
        <XAxis xAxisId="gap" dataKey="start" hide />
        <YAxis {...COUNT_AXIS} />
        <YAxis yAxisId="gap" domain={[0, 1]} hide />
        <Tip describe={(week: Week) => `Week from ${formatTime(week.start, format)}: ${describe(week)}`} />
        <Bar xAxisId="gap" yAxisId="gap" dataKey="gap" fill="var(--color-line)" fillOpacity={0.6} {...STILL} />
        <Bar dataKey="launches" fill={ACCENT} fillOpacity={0.8} maxBarSize={28} radius={[2, 2, 0, 0]} {...STILL} />
      </BarChart>
    </Figure>
  );
}
