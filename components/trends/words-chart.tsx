import type { ReactNode } from "react";
import { Area, AreaChart, CartesianGrid, ReferenceLine, XAxis, YAxis } from "recharts";
import type { PlainColumn } from "@/components/ui/plain-table";
import { formatTime, Time } from "@/components/ui/time";
import { formatNumber, plural } from "@/lib/model/base/text";
import { DAY_MS } from "@/lib/model/usage";
import { ACCENT, AXIS, CHART, COUNT_AXIS, Figure, GRID, MUTED, STILL, Tip } from "./chart-parts";

interface Point {
  at: number;
  words: number;
  moved?: readonly { name: string; delta: number }[];
}

const MOVERS_SHOWN = 4;
const TICKS = 5;

function describeMovers({ moved = [] }: Point): string {
  const shown = moved
    .slice(0, MOVERS_SHOWN)
    .map(({ name, delta }) => `${name} ${delta > 0 ? "+" : "−"}${Math.abs(delta)}`);
  return [...shown, ...(moved.length > shown.length ? ["and more"] : [])].join(", ");
}

function describePoint(point: Point): ReactNode {
  return (
    <>
      {formatTime(point.at, "date")}: {plural(point.words, "word")}
      <p className="text-muted">{describeMovers(point)}</p>
    </>
  );
}

const COLUMNS: PlainColumn<Point>[] = [
  { label: "When", cell: ({ at }) => <Time at={at} format="both" />, className: "whitespace-nowrap" },
  { label: "Words", cell: ({ words }) => formatNumber(words), isNumber: true },
];

interface WordsChartProps {
  label: string;
  points: readonly Point[];
  height: number;
  auditTimes?: readonly number[];
  /** The last figure holds until then. */
  until?: number;
}

export function WordsChart({ label, points, height, auditTimes = [], until }: WordsChartProps): ReactNode {
  const [first, last] = [points[0], points.at(-1)];
  if (!first || !last) return null;
  if (points.length === 1) {
    return (
      <p>
        <span className="text-2xl font-semibold tabular-nums">{formatNumber(last.words)}</span>{" "}
        <span className="text-muted">
          words since <Time at={last.at} />. The chart begins when that changes.
        </span>
      </p>
    );
  }
  const end = Math.max(until ?? 0, last.at);
  const data = end > last.at ? [...points, { at: end, words: last.words }] : [...points];
  const formatTick = (at: number): string => formatTime(at, end - first.at < 2 * DAY_MS ? "time" : "day");
  const evenly = Array.from({ length: TICKS }, (_, index) => first.at + ((end - first.at) * index) / (TICKS - 1));
  const ticks = evenly.filter(
    (at, index) => evenly.findIndex((other) => formatTick(other) === formatTick(at)) === index,
  );
  const columns = points.some(({ moved }) => moved?.length)
    ? [...COLUMNS, { label: "Moved by", cell: describeMovers }]
    : COLUMNS;

  return (
    <Figure label={label} columns={columns} rows={points.toReversed()} keyOf={({ at, words }) => `${at}:${words}`}>
      <AreaChart {...CHART} data={data} style={{ width: "100%", height }}>
        <CartesianGrid {...GRID} />
        <XAxis
          {...AXIS}
          dataKey="at"
          type="number"
          domain={[first.at, end]}
          ticks={ticks}
          interval="preserveStartEnd"
          tickFormatter={formatTick}
        />
        <YAxis {...COUNT_AXIS} />
        <Tip describe={describePoint} />
        <Area
          type="stepAfter"
          dataKey="words"
          stroke={ACCENT}
          strokeWidth={2}
          fill={ACCENT}
          fillOpacity={0.08}
          {...STILL}
        />
        {auditTimes.map((at) => (
          <ReferenceLine
            key={at}
            x={at}
            stroke={MUTED}
            strokeDasharray="3 3"
            label={{ value: "audit", position: "top", fill: MUTED, fontSize: 11 }}
          />
        ))}
      </AreaChart>
    </Figure>
  );
}
