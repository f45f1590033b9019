import type { ReactNode } from "react";
import { CartesianGrid, LabelList, Scatter, ScatterChart, XAxis, YAxis } from "recharts";
import type { PlainColumn } from "@/components/ui/plain-table";
import { AgentLink } from "@/components/ui/text-link";
import { plural } from "@/lib/model/base/text";
import type { TrendsView } from "@/lib/model/views/trends";
import { ACCENT, AXIS, CHART, COUNT_AXIS, Figure, GRID, MUTED, STILL, Tip } from "./chart-parts";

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
  const data = measured.map((dot) => ({ ...dot, tag: dot === measured[0] || dot === busiest ? dot.name : "" }));
  const caption =
    "Words across, launches up: the lower right is costly and idle. Low use alone is no reason to remove an agent.";
  return (
    <Figure
      label={`Description words against launches in ${days} days`}
      columns={COLUMNS}
      rows={measured}
      keyOf={({ id }) => id}
      caption={caption}
    >
      <ScatterChart {...CHART} style={{ width: "100%", height: 220 }}>
        <CartesianGrid {...GRID} />
        <XAxis {...AXIS} type="number" dataKey="words" domain={[0, "auto"]} allowDecimals={false} />
        <YAxis {...COUNT_AXIS} type="number" dataKey="launches" />
        <Tip describe={describeDot} />
        <Scatter data={data} fill={ACCENT} fillOpacity={0.7} {...STILL}>
          <LabelList
            dataKey="tag"
            content={({ x, y, value }) => (
              <text x={Number(x) + 8} y={Number(y) - 4} textAnchor="end" fill={MUTED} fontSize={11}>
                {value}
              </text>
            )}
          />
        </Scatter>
      </ScatterChart>
    </Figure>
  );
}
