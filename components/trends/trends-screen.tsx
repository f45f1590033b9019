"use client";

import { useQueryState } from "nuqs";
import type { ReactNode } from "react";
import { ButtonLink } from "@/components/ui/button";
import { NoUsageSources } from "@/components/ui/no-usage-sources";
import { Empty, Page, Section } from "@/components/ui/page";
import { PlainTable } from "@/components/ui/plain-table";
import { TextLink } from "@/components/ui/text-link";
import { Time } from "@/components/ui/time";
import type { TrendsView } from "@/lib/model/views/trends";
import { CostChart } from "./cost-chart";
import { RunCosts } from "./run-costs";
import { VerdictsChart } from "./verdicts-chart";
import { WeeklyChart } from "./weekly-chart";
import { WordsSection } from "./words-section";

export function TrendsScreen({ view }: { view: TrendsView }): ReactNode {
  const { residency, windowDays, undefinedNames, refused } = view;
  const audits = view.audits.filter(({ verdicts }) => Object.keys(verdicts).length > 0);
  if (residency.length === 0 && view.weeks.length === 0) {
    return (
      <Page title="Trends">
        <Empty title="Nothing to chart yet" action={<ButtonLink href="/">Overview</ButtonLink>}>
          Trends begin with the first agent that a scan finds.
        </Empty>
      </Page>
    );
  }
  return (
    <Page title="Trends" lead="What the agents' descriptions cost, what gets used, and what each audit decided.">
      <div className="space-y-10">
        {residency.map((trend) => (
          <WordsSection key={trend.host} trend={trend} namesHost={residency.length > 1} now={view.now} />
        ))}
        {(view.isMeasurable || view.weeks.length > 0) && <Launches view={view} />}
        <RunCosts rows={view.runCosts} />
        <div className="grid gap-x-14 gap-y-10 wide:grid-cols-2">
          <Section title="Words against launches" aside={windowDays && `last ${windowDays} days`}>
            {windowDays ? (
              <CostChart agents={view.agents} days={windowDays} />
            ) : (
              <p className="text-muted">This needs records that cover at least 7 days.</p>
            )}
          </Section>
          <Section title="Verdicts per audit">
            {audits.length > 0 ? (
              <VerdictsChart audits={audits} />
            ) : (
              <p className="text-muted">
                No verdicts yet. <TextLink href="/review">Review the first agent</TextLink>.
              </p>
            )}
          </Section>
          {undefinedNames.length > 0 && (
            <Section title="Launched, with no definition here" aside="built-in, renamed or removed">
              <PlainTable
                label="Names without a definition"
                rows={undefinedNames}
                keyOf={({ name }) => name}
                columns={[
                  { label: "Name", cell: ({ name }) => name },
                  { label: "Launches", cell: ({ seen }) => seen, isNumber: true },
                  {
                    label: "Last",
                    cell: ({ lastUsed }) => lastUsed !== null && <Time at={lastUsed} />,
                    isNumber: true,
                  },
                ]}
              />
            </Section>
          )}
          {refused.length > 0 && (
            <Section title="Refused by the host" aside="unknown or denied">
              <PlainTable
                label="Refused launches"
                rows={refused}
                keyOf={({ name }) => name}
                columns={[
                  { label: "Name", cell: ({ name }) => name },
                  { label: "Attempts", cell: ({ failed }) => failed, isNumber: true },
                ]}
              />
            </Section>
          )}
        </div>
      </div>
    </Page>
  );
}

function Launches({ view }: { view: TrendsView }): ReactNode {
  const [agentId, setAgentId] = useQueryState("agent");
  const launched = view.agents.filter(({ weeks }) => weeks.length > 0);
  const agent = launched.find(({ id }) => id === agentId);
  const picker = launched.length > 0 && (
    <select
      aria-label="Whose launches"
      value={agent?.id ?? ""}
      onChange={(event) => setAgentId(event.target.value || null)}
      className="field h-7 max-w-64 py-0 text-ink"
    >
      <option value="">All agents</option>
      {launched.map(({ id, name }) => (
        <option key={id} value={id}>
          {name}
        </option>
      ))}
    </select>
  );
  return (
    <Section title="Launches per week" aside={picker}>
      {view.weeks.length > 0 ? (
        <WeeklyChart
          label={`Launches per week: ${agent?.name ?? "all agents"}`}
          weeks={agent?.weeks ?? view.weeks}
          height={200}
        />
      ) : (
        <p className="text-muted">
          {view.hasUsageSources ? (
            <>
              No records of launches were found. The <TextLink href="/">Overview</TextLink> shows where it looked.
            </>
          ) : (
            <NoUsageSources />
          )}
        </p>
      )}
    </Section>
  );
}
