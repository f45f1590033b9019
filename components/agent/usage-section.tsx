import type { ReactNode } from "react";
import { WeeklyChart } from "@/components/trends/weekly-chart";
import { WordsChart } from "@/components/trends/words-chart";
import { Fact, Facts, Section } from "@/components/ui/page";
import { Time } from "@/components/ui/time";
import { formatNumber, plural } from "@/lib/model/base/text";
import { describeCount, type Usage, WINDOWS } from "@/lib/model/usage";
import type { AgentView } from "@/lib/model/views/agent";

export function UsageSection({ usage, wordHistory }: Pick<AgentView, "usage" | "wordHistory">): ReactNode {
  const isKnown =
    usage !== null &&
    (usage.seen + usage.failed + usage.mainSessions > 0 ||
      usage.weeks.some(({ covered }) => covered) ||
      usage.windows[7].kind === "at-least");
  return (
    <>
      <Section title="Usage" aside={isKnown && `${usage.isNew ? "a new agent; " : ""}real use may be higher`}>
        {isKnown ? (
          <Counts usage={usage} />
        ) : (
          <p className="text-muted">Unmeasured: no records cover it. That does not mean unused.</p>
        )}
      </Section>
      {wordHistory.length > 1 && (
        <Section title="Description words over time">
          <WordsChart label="Description words over time" points={wordHistory} height={130} />
        </Section>
      )}
    </>
  );
}

function Counts({ usage }: { usage: Usage }): ReactNode {
  return (
    <div className="space-y-4">
      <Facts>
        {WINDOWS.map((days) => {
          const count = usage.windows[days];
          return (
            <Fact key={days} label={`${days} days`}>
              {count.kind === "at-least" ? (
                plural(count.launches, "launch", "launches")
              ) : (
                <span className="text-muted">— ({describeCount(count, days)})</span>
              )}
            </Fact>
          );
        })}
        {usage.lastUsed !== null && (
          <Fact label="Last used">
            <Time at={usage.lastUsed} />
          </Fact>
        )}
        {usage.tokens !== null && <Fact label="Tokens spent">{formatNumber(usage.tokens)}</Fact>}
        {usage.mainSessions > 0 && <Fact label="As main agent">{plural(usage.mainSessions, "session")}</Fact>}
        {usage.failed > 0 && <Fact label="Refused">{plural(usage.failed, "launch", "launches")}</Fact>}
      </Facts>
      {usage.seen > 0 && <WeeklyChart label="Launches per week" weeks={usage.weeks} height={130} />}
    </div>
  );
}
