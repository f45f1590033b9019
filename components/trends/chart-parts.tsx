import type { ReactNode } from "react";
import { Tooltip, type TooltipContentProps } from "recharts";
import { Disclosure } from "@/components/ui/disclosure";
import { type PlainColumn, PlainTable } from "@/components/ui/plain-table";
import { formatNumber } from "@/lib/model/base/text";
import type { Label } from "./layout";

export const ACCENT = "var(--color-accent)";
export const MUTED = "var(--color-muted)";
export const GRID = { stroke: "var(--color-line)", vertical: false } as const;
export const CHART = {
  responsive: true,
  accessibilityLayer: false,
  margin: { top: 16, right: 12, bottom: 0, left: 0 },
} as const;
export const STILL = { isAnimationActive: false } as const;
export const AXIS = {
  tick: { fill: MUTED, fontSize: 11 },
  tickLine: false,
  axisLine: { stroke: "var(--color-edge)" },
} as const;
export const COUNT_AXIS = {
  ...AXIS,
  axisLine: false,
  width: 44,
  allowDecimals: false,
  domain: [0, "auto"],
  tickFormatter: formatNumber,
} as const;
const CURSOR = { fill: "var(--color-sunken)", stroke: "var(--color-edge)" };

export function Tip<Datum>({ describe }: { describe(datum: Datum): ReactNode }): ReactNode {
  const content = ({ payload: [first] }: TooltipContentProps): ReactNode =>
    first && <div className="panel max-w-72 px-3 py-2 text-xs shadow-md">{describe(first.payload)}</div>;
  return <Tooltip {...STILL} cursor={CURSOR} content={content} />;
}

export function Labels({ labels }: { labels: readonly Label[] }): ReactNode {
  return labels.map(({ text, x, y }) => (
    <text key={`${x}:${y}`} x={x} y={y} textAnchor="middle" fill={MUTED} fontSize={11}>
      {text}
    </text>
  ));
}

interface FigureProps<Row> {
  label: string;
  columns: readonly PlainColumn<Row>[];
  rows: readonly Row[];
  keyOf(row: Row): string | number;
  caption?: ReactNode;
  children: ReactNode;
}

/** A chart, with the same figures as a table for whoever cannot or would rather not read the picture. */
export function Figure<Row>({ children, caption, ...table }: FigureProps<Row>): ReactNode {
  return (
    <figure className="space-y-1">
      <div role="img" aria-label={table.label}>
        {children}
      </div>
      <figcaption className="text-xs text-muted">
        {caption && <p className="mb-1">{caption}</p>}
        <Disclosure summary="As a table">
          <div className="text-ink">
            <PlainTable {...table} />
          </div>
        </Disclosure>
      </figcaption>
    </figure>
  );
}
