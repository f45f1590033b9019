import type { ReactNode } from "react";
import {
  CartesianGrid,
  Scatter,
  ScatterChart,
  usePlotArea,
  useXAxisScale,
  useYAxisScale,
  XAxis,
  YAxis,
} from "recharts";
import type { PlainColumn } from "@/components/ui/plain-table";
import { AgentLink } from "@/components/ui/text-link";
import { plural } from "@/lib/model/base/text";
import type { TrendsView } from "@/lib/model/views/trends";
import { ACCENT, AXIS, CHART, COUNT_AXIS, Figure, GRID, Labels, STILL, Tip } from "./chart-parts";
import { placeLabels } from "./layout";

type Dot = TrendsView["agents"][number];

const COLUMNS: PlainColumn<Dot>[] = [
  { label: "Agent", cell: ({ id, name }) => <AgentLink id={id}>{name}</AgentLink> },
  { label: "Words", cell: ({ words }) => words, isNumber: true },
  { label: "Launches", cell: ({ launches }) => launches, isNumber: true },
];

function describeDot({ name, words, launches }: Dot): string {
  return `${name}: ${plural(words, "word")}, ${plural(launches ?? 0, "launch", "launches")}`;
}

export function CostChart({ agents, days }: { agents: readonly Dot[]; days: number }): ReactNode {
  const measured = agents.filter(({ launches }) => launches !== null).sort((a, b) => b.words - a.words);
  const busiest = measured.toSorted((a, b) => (b.launches ?? 0) - (a.launches ?? 0))[0];
  // Any more names would run into each other.
  const named = [measured[0] ?? [], busiest ?? []].flat();
  const caption =
    "Each dot is an agent. Further right is a longer description, and higher up is more launches. Low use alone is no reason to remove an agent.";
  return (
    <Figure
      label={`Description words against launches in ${days} days`}
      columns={COLUMNS}
      rows={measured}
      keyOf={({ id }) => id}
      caption={caption}
    >
      <ScatterChart {...CHART} margin={{ ...CHART.margin, top: 22 }} style={{ width: "100%", height: 220 }}>
        <CartesianGrid {...GRID} />
        <XAxis {...AXIS} type="number" dataKey="words" domain={[0, "auto"]} allowDecimals={false} />
        <YAxis {...COUNT_AXIS} type="number" dataKey="launches" />
        <Tip describe={describeDot} />
        <Scatter data={measured} fill={ACCENT} fillOpacity={0.7} {...STILL} />
        <Names dots={named} />
      </ScatterChart>
    </Figure>
  );
}

function Names({ dots }: { dots: readonly Dot[] }): ReactNode {
  const [plot, scaleX, scaleY] = [usePlotArea(), useXAxisScale(), useYAxisScale()];
  if (!plot || !scaleX || !scaleY) return null;
  const labels = dots.map(({ name, words, launches }) => ({
    text: name,
    x: scaleX(words) ?? 0,
    y: (scaleY(launches) ?? 0) - 9,
  }));
  return <Labels labels={placeLabels(labels, plot)} />;
}
