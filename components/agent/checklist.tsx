import type { ReactNode } from "react";
import { Badge, SEVERITY_TONES, type Tone } from "@/components/ui/badge";
import { Disclosure } from "@/components/ui/disclosure";
import { Section } from "@/components/ui/page";
import type { Outcome } from "@/lib/model/agents/finding";
import { groupBy } from "@/lib/model/base/collections";
import type { AgentView } from "@/lib/model/views/agent";

const OUTCOME_TONES: Record<Outcome, Tone> = {
  ...SEVERITY_TONES,
  passed: "green",
  "not-applicable": "neutral",
  "not-checked": "neutral",
};
const OUTCOMES = Object.keys(OUTCOME_TONES) as Outcome[];

const spell = (outcome: Outcome): string => outcome.replace("-", " ");

/** Every check on the agent's file, passed ones too. */
export function Checklist({
  checklist: { checks, findings },
}: {
  checklist: NonNullable<AgentView["checklist"]>;
}): ReactNode {
  return (
    <Section title="Checks on the whole file">
      {[...groupBy(checks, ({ group }) => group)].map(([group, ofGroup]) => {
        const byOutcome = groupBy(ofGroup, ({ outcome }) => outcome);
        const summary = (
          <>
            <span className="flex-1 font-medium">{group}</span>
            {OUTCOMES.filter((outcome) => byOutcome.has(outcome)).map((outcome) => (
              <Badge key={outcome} tone={OUTCOME_TONES[outcome]}>
                {byOutcome.get(outcome)?.length} {spell(outcome)}
              </Badge>
            ))}
          </>
        );
        return (
          <Disclosure key={group} summary={summary} isOpen={byOutcome.has("blocking")} className="py-1.5">
            <ul className="space-y-1 pb-3 pl-5.5 text-[13px]">
              {OUTCOMES.flatMap((outcome) => byOutcome.get(outcome) ?? []).map(({ rule, summary: what, outcome }) => (
                <li
                  key={rule}
                  className="grid grid-cols-[6.5rem_minmax(0,1fr)] items-baseline justify-items-start gap-x-2"
                >
                  <Badge tone={OUTCOME_TONES[outcome]}>{spell(outcome)}</Badge>
                  <div>
                    <code className="text-xs">[{rule}]</code> {what}
                    {findings
                      .filter((finding) => finding.rule === rule)
                      .map(({ line, message, because }) => (
                        <p key={line + message} className="text-muted">
                          Line {line}: {message} {because && `Accepted: ${because}`}
                        </p>
                      ))}
                  </div>
                </li>
              ))}
            </ul>
          </Disclosure>
        );
      })}
    </Section>
  );
}
