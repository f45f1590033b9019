import type { ReactNode } from "react";
import { Badge, SEVERITY_TONES, type Tone } from "@/components/ui/badge";
import { Disclosure } from "@/components/ui/disclosure";
import { Section } from "@/components/ui/page";
import type { Outcome } from "@/lib/model/agents/finding";
import { groupBy } from "@/lib/model/base/collections";
import type { AgentView } from "@/lib/model/views/agent";

type Shown = Outcome | "accepted";

const OUTCOME_TONES: Record<Shown, Tone> = {
  ...SEVERITY_TONES,
  accepted: "neutral",
  passed: "green",
  "not-applicable": "neutral",
  "not-checked": "neutral",
};
const OUTCOMES = Object.keys(OUTCOME_TONES) as Shown[];

/** A rule is worded as its fault, which would read as a claim beside "passed". */
const LEADS: Partial<Record<Shown, string>> = {
  passed: "None of these faults was found:",
  "not-applicable": "The file has nothing that could have these faults:",
  "not-checked": "These faults were not looked for:",
};

const spell = (outcome: Shown): string => outcome.replace("-", " ");

/** Every check on the agent's file, passed ones too. */
export function Checklist({
  checklist: { checks, findings },
}: {
  checklist: NonNullable<AgentView["checklist"]>;
}): ReactNode {
  return (
    <Section title="Checks on the whole file">
      {[...groupBy(checks, ({ group }) => group)].map(([group, ofGroup]) => {
        const byOutcome = groupBy(
          ofGroup,
          ({ rule, outcome }): Shown =>
            outcome === "passed" && findings.some((finding) => finding.rule === rule) ? "accepted" : outcome,
        );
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
            {OUTCOMES.filter((outcome) => byOutcome.has(outcome)).map((outcome) => (
              <div key={outcome} className="pb-3 pl-5.5 text-[13px]">
                <p>
                  <Badge tone={OUTCOME_TONES[outcome]}>{spell(outcome)}</Badge> {LEADS[outcome]}
                </p>
                <ul className="mt-1 space-y-1">
                  {byOutcome.get(outcome)?.map(({ rule, summary: fault }) => (
                    <li key={rule} className={LEADS[outcome] && "text-muted"}>
                      <code className="text-xs">[{rule}]</code> {fault}
                      {findings
                        .filter((finding) => finding.rule === rule)
                        .map(({ line, message, because }) => (
                          <p key={line + message} className="text-muted">
                            Line {line}: {message} {because && `Accepted: ${because}`}
                          </p>
                        ))}
                    </li>
                  ))}
                </ul>
              </div>
            ))}
          </Disclosure>
        );
      })}
    </Section>
  );
}
