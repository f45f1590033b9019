import type { ReactNode } from "react";
import {
  Area,
  AreaChart,
  CartesianGrid,
  ReferenceDot,
  ReferenceLine,
  usePlotArea,
  useXAxisScale,
  XAxis,
  YAxis,
} from "recharts";
import type { PlainColumn } from "@/components/ui/plain-table";
import { formatTime, Time } from "@/components/ui/time";
import { formatNumber, plural } from "@/lib/model/base/text";
import type { Mark } from "@/lib/model/views/trends";
import { ACCENT, AXIS, CHART, COUNT_AXIS, Figure, GRID, Labels, MUTED, STILL, Tip } from "./chart-parts";
import { labelMarks, spreadTicks } from "./layout";

interface Point {
  at: number;
  words: number;
  moved?: readonly { name: string; delta: number }[];
}

const MOVERS_SHOWN = 4;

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

type Row = Point | Mark;

const COLUMNS: PlainColumn<Row>[] = [
  { label: "When", cell: ({ at }) => <Time at={at} format="both" />, className: "whitespace-nowrap" },
  { label: "Words", cell: (row) => "words" in row && formatNumber(row.words), isNumber: true },
];
const CAUSE: PlainColumn<Row> = {
  label: "What happened",
  cell: (row) => ("words" in row ? describeMovers(row) : row.title),
};

interface WordsChartProps {
  label: string;
  points: readonly Point[];
  height: number;
  marks?: readonly Mark[];
  caption?: ReactNode;
  /** The last figure holds until then. */
  until?: number;
}

export function WordsChart({ label, points, height, marks = [], caption, until }: WordsChartProps): ReactNode {
  const [first, last] = [points[0], points.at(-1)];
  if (!first || !last) return null;
  if (points.length === 1 && marks.length === 0) {
    return (
      <p>
        <span className="text-2xl font-semibold tabular-nums">{formatNumber(last.words)}</span>{" "}
        <span className="text-muted">
          words since <Time at={last.at} />. The chart begins when that changes.
        </span>
      </p>
    );
  }
  const end = Math.max(until ?? 0, last.at, marks.at(-1)?.at ?? 0);
  const data = end > last.at ? [...points, { at: end, words: last.words }] : [...points];
  const ticks = spreadTicks(first.at, end, until ?? Date.now());
  const columns = marks.length > 0 || points.some(({ moved }) => moved?.length) ? [...COLUMNS, CAUSE] : COLUMNS;
  const rows = [...points, ...marks].sort((a, b) => a.at - b.at).reverse();

  return (
    <Figure label={label} columns={columns} rows={rows} keyOf={(row) => rows.indexOf(row)} caption={caption}>
      <AreaChart {...CHART} data={data} style={{ width: "100%", height }}>
        <CartesianGrid {...GRID} />
        <XAxis
          {...AXIS}
          dataKey="at"
          type="number"
          domain={[first.at, end]}
          ticks={[...ticks.keys()]}
          interval="preserveStartEnd"
          tickFormatter={(at: number) => ticks.get(at) ?? ""}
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
        {marks.map(({ at, kind, title }) => (
          <ReferenceLine
            key={`${at}:${title}`}
            x={at}
            stroke={MUTED}
            strokeDasharray={kind === "audit" ? "5 3" : "1 3"}
          />
        ))}
        <ReferenceDot x={end} y={last.words} r={3.5} fill={ACCENT} stroke="none" />
        <MarkLabels marks={marks} />
      </AreaChart>
    </Figure>
  );
}

function MarkLabels({ marks }: { marks: readonly Mark[] }): ReactNode {
  const [plot, scale] = [usePlotArea(), useXAxisScale()];
  if (!plot || !scale) return null;
  const placed = marks.map((mark) => ({ ...mark, x: scale(mark.at) ?? 0, y: plot.y - 5 }));
  return <Labels labels={labelMarks(placed, plot)} />;
}
