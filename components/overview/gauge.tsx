import clsx from "clsx";
import type { ReactNode } from "react";
import { formatNumber } from "@/lib/model/base/text";
import type { OverviewView } from "@/lib/model/views/overview";

export function Gauge({ hostLabel, tokens, afterDecisions, warningAt }: NonNullable<OverviewView["gauge"]>): ReactNode {
  const scale = Math.max(tokens, warningAt);
  const share = (value: number): string => `${(100 * value) / scale}%`;
  const isOver = tokens > warningAt;
  const colour = isOver ? "bg-red" : "bg-accent";
  return (
    <section aria-label="Against the host's warning">
      <div className="mb-2 text-[13px]">
        <p>
          <span className="text-muted">
            {hostLabel} shows a warning when the agents' names and descriptions pass {formatNumber(warningAt)} tokens.
            By its own rough count, yours come to{" "}
          </span>
          <strong className={clsx("font-semibold tabular-nums", isOver && "text-red")}>{formatNumber(tokens)}</strong>
          <span className="text-muted">
            {afterDecisions !== tokens && `, or ${formatNumber(afterDecisions)} after the pending decisions`}. The other
            figures on this page include each agent's list of tools, so they differ.
          </span>
        </p>
      </div>
      <div aria-hidden className="relative h-1.5 rounded-full bg-line">
        <div className={clsx("absolute inset-y-0 rounded-full opacity-35", colour)} style={{ width: share(tokens) }} />
        <div
          className={clsx("absolute inset-y-0 min-w-1 rounded-full", colour)}
          style={{ width: share(afterDecisions) }}
        />
        <div className="absolute -inset-y-1 -ml-px w-0.5 bg-muted" style={{ left: share(warningAt) }} />
      </div>
    </section>
  );
}
