"use client";

import { type ReactNode, useState } from "react";
import { Button } from "@/components/ui/button";
import { Section } from "@/components/ui/page";
import { PlainTable } from "@/components/ui/plain-table";
import { Figure, Models, TOKENS_EXPLAINED } from "@/components/ui/run-cost";
import { AgentLink } from "@/components/ui/text-link";
import { formatNumber } from "@/lib/model/base/text";
import { formatDuration } from "@/lib/model/run-cost";
import type { RunCostRow } from "@/lib/model/views/trends";

const ROWS_AT_FIRST = 10;

export function RunCosts({ rows }: { rows: readonly RunCostRow[] }): ReactNode {
  const [showsAll, setShowsAll] = useState(false);
  if (rows.length === 0) return null;
  return (
    <Section title="What agents cost when they run" aside="most tokens first">
      <PlainTable
        label="What agents cost when they run"
        rows={showsAll ? rows : rows.slice(0, ROWS_AT_FIRST)}
        keyOf={({ id, name }) => id ?? name}
        columns={[
          {
            label: "Agent",
            cell: ({ id, name, path }) => (
              <>
                <AgentLink id={id}>{name}</AgentLink>
                {path && <span className="block font-mono text-xs text-muted">{path}</span>}
              </>
            ),
            className: "wrap-anywhere",
          },
          { label: "Ran on", cell: ({ cost }) => <Models models={cost.models} />, className: "wrap-anywhere" },
          { label: "Launches", cell: ({ cost }) => formatNumber(cost.launches), isNumber: true },
          {
            label: "Tokens each",
            cell: ({ cost }) => <Figure value={cost.tokens?.median ?? null} format={formatNumber} />,
            isNumber: true,
          },
          {
            label: "Time each",
            cell: ({ cost }) => <Figure value={cost.durationMs?.median ?? null} format={formatDuration} />,
            isNumber: true,
            className: "whitespace-nowrap",
          },
          {
            label: "Tokens in all",
            cell: ({ cost }) => <Figure value={cost.tokens?.total ?? null} format={formatNumber} />,
            isNumber: true,
          },
        ]}
      />
      <div className="mt-3 flex flex-wrap items-start justify-between gap-x-6 gap-y-2">
        <p className="max-w-2xl text-[13px] text-muted">
          Only launches whose cost is on record are counted here, and “each” is their median. {TOKENS_EXPLAINED}
        </p>
        {rows.length > ROWS_AT_FIRST && (
          <Button onClick={() => setShowsAll(!showsAll)}>
            {showsAll ? `Show the first ${ROWS_AT_FIRST}` : `Show all ${formatNumber(rows.length)}`}
          </Button>
        )}
      </div>
    </Section>
  );
}
