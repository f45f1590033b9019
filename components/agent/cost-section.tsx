import type { ReactNode } from "react";
import { Fact, Facts, Section } from "@/components/ui/page";
import { PlainTable } from "@/components/ui/plain-table";
import { Figure, Models, TOKENS_EXPLAINED } from "@/components/ui/run-cost";
import { Time } from "@/components/ui/time";
import { formatNumber, plural } from "@/lib/model/base/text";
import { formatDuration, type Spread } from "@/lib/model/run-cost";
import type { AgentView } from "@/lib/model/views/agent";

const TITLE = "What a launch costs";

export function CostSection({ usage, latestLaunches }: Pick<AgentView, "usage" | "latestLaunches">): ReactNode {
  if (!usage?.seen) return null;
  if (!usage.cost) {
    return (
      <Section title={TITLE}>
        <p className="text-muted">The records of its launches give no tokens, model or time.</p>
      </Section>
    );
  }
  const { tokens, durationMs, models } = usage.cost;
  return (
    <Section title={TITLE}>
      <div className="space-y-4">
        <Facts>
          {tokens && <SpreadFact label="Tokens" spread={tokens} format={formatNumber} />}
          {durationMs && <SpreadFact label="Time" spread={durationMs} format={formatDuration} />}
          {models.length > 0 && (
            <Fact label="Ran on">
              <Models models={models} />
            </Fact>
          )}
        </Facts>
        <PlainTable
          label="Latest launches"
          rows={latestLaunches.map((launch, index) => ({ ...launch, index }))}
          keyOf={({ index }) => index}
          columns={[
            { label: "Latest launches", cell: ({ at }) => <Time at={at} />, className: "whitespace-nowrap" },
            {
              label: "Model",
              cell: ({ model }) => <Figure value={model} format={String} />,
              className: "wrap-anywhere",
            },
            { label: "Tokens", cell: (row) => <Figure value={row.tokens} format={formatNumber} />, isNumber: true },
            {
              label: "Time",
              cell: (row) => <Figure value={row.durationMs} format={formatDuration} />,
              isNumber: true,
              className: "whitespace-nowrap",
            },
          ]}
        />
        {tokens && <p className="text-[13px] text-muted">{TOKENS_EXPLAINED}</p>}
      </div>
    </Section>
  );
}

interface SpreadFactProps {
  label: string;
  spread: Spread;
  format(value: number): string;
}

function SpreadFact({ label, spread: { launches, median, most }, format }: SpreadFactProps): ReactNode {
  const basis = launches === 1 ? "its one measured launch" : `median of ${plural(launches, "launch", "launches")}`;
  return (
    <Fact label={label}>
      {format(median)}{" "}
      <span className="text-muted">
        ({basis}
        {most > median && `; at most ${format(most)}`})
      </span>
    </Fact>
  );
}
