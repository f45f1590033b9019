import type { ReactNode } from "react";
import { Bar, BarChart, CartesianGrid, XAxis, YAxis } from "recharts";
import { Badge, EFFECT_TONES } from "@/components/ui/badge";
import type { PlainColumn } from "@/components/ui/plain-table";
import { formatTime, Time } from "@/components/ui/time";
import { sumOf } from "@/lib/model/base/collections";
import { VERDICT_KINDS, VERDICTS } from "@/lib/model/reviews/verdict";
import type { TrendsView } from "@/lib/model/views/trends";
import { AXIS, CHART, COUNT_AXIS, Figure, GRID, STILL } from "./chart-parts";
import { chooseDateFormat } from "./layout";

type Audit = TrendsView["audits"][number];

const EFFECTS = [
  ["keep", "Keep"],
  ["edit", "Improve, Update"],
  ["remove", "Merge, Demote, Dissolve, Retire"],
] as const;

const COLUMNS: PlainColumn<Audit>[] = [
  { label: "Audit", cell: ({ at }) => <Time at={at} />, className: "whitespace-nowrap" },
  ...VERDICT_KINDS.map((kind) => ({
    label: VERDICTS[kind].label.replace(/ .*/, ""),
    cell: ({ verdicts }: Audit) => verdicts[kind] ?? 0,
    isNumber: true,
    className: "px-1!",
  })),
];

function countVerdicts({ verdicts }: Audit, effect: string): number {
  return sumOf(VERDICT_KINDS, (kind) => (VERDICTS[kind].effect === effect ? (verdicts[kind] ?? 0) : 0));
}

export function VerdictsChart({ audits }: { audits: readonly Audit[] }): ReactNode {
  const [only] = audits;
  if (only && audits.length === 1) {
    return (
      <p className="flex flex-wrap gap-x-6">
        {VERDICT_KINDS.filter((kind) => only.verdicts[kind]).map((kind) => (
          <span key={kind}>
            <span className="text-2xl font-semibold tabular-nums">{only.verdicts[kind]}</span>{" "}
            <span className="text-muted">{VERDICTS[kind].label}</span>
          </span>
        ))}
      </p>
    );
  }
  const format = chooseDateFormat(only?.at ?? 0, Date.now());
  const legend = (
    <span className="flex flex-wrap gap-1.5">
      {EFFECTS.map(([effect, label]) => (
        <Badge key={effect} tone={EFFECT_TONES[effect]}>
          {label}
        </Badge>
      ))}
    </span>
  );
  return (
    <Figure label="Verdicts per audit" columns={COLUMNS} rows={audits} keyOf={({ id }) => id} caption={legend}>
      <BarChart {...CHART} data={[...audits]} style={{ width: "100%", height: 220 }}>
        <CartesianGrid {...GRID} />
        <XAxis {...AXIS} dataKey="at" tickFormatter={(at: number) => formatTime(at, format)} />
        <YAxis {...COUNT_AXIS} />
        {EFFECTS.map(([effect]) => (
          <Bar
            key={effect}
            stackId="verdicts"
            dataKey={(audit: Audit) => countVerdicts(audit, effect)}
            fill={`var(--color-${EFFECT_TONES[effect]})`}
            fillOpacity={0.75}
            maxBarSize={44}
            {...STILL}
          />
        ))}
      </BarChart>
    </Figure>
  );
}
