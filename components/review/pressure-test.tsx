import { type ReactNode, useState } from "react";
import { Drafted } from "@/components/drafts/drafted";
import { Button } from "@/components/ui/button";
import { LineField } from "@/components/ui/line-field";
import { reveal } from "@/components/ui/reveal";
import type { DraftView } from "@/lib/model/reviews/model-draft";
import { isAnswered, refutingAnswerOf } from "@/lib/model/reviews/pressure-test";
import type { Challenge, YesNo } from "@/lib/model/reviews/review";
import { AnswerButtons } from "./answer-buttons";

const MAX_CHALLENGES = 3;
const OWN_QUESTION: Challenge = { role: "plain", question: "", refutedBy: "yes", answer: null, evidence: "" };

interface PressureTestProps {
  challenges: readonly Challenge[];
  /** Dissolve's questions are fixed, and its counter-question needs the third place. */
  canAdd: boolean;
  draft: DraftView | null;
  onChange(challenges: Challenge[]): void;
}

export function PressureTest({ challenges, canAdd, draft, onChange }: PressureTestProps): ReactNode {
  const open = challenges.find((challenge) => !isAnswered(challenge));
  const replace = (old: Challenge, by: Challenge[]): void =>
    onChange(challenges.flatMap((each) => (each === old ? by : each)));
  const numbered = challenges.map((challenge, index) => ({ challenge, key: `${index}:${challenge.question}` }));

  return (
    <section aria-label="Pressure test" className="space-y-2">
      <div className="flex h-6 items-center justify-between">
        <h3 className="eyebrow">Pressure test: try to refute it</h3>
        {canAdd && !open && challenges.length < MAX_CHALLENGES && (
          <Button look="quiet" className="-mr-3" onClick={() => onChange([...challenges, OWN_QUESTION])}>
            Add a question
          </Button>
        )}
      </div>
      {numbered.map(({ challenge, key }) =>
        challenge === open ? (
          <OpenChallenge
            key={key}
            challenge={challenge}
            draft={draft}
            onChange={(changed) => replace(challenge, [changed])}
            onRemove={challenge.role === "plain" && challenges.length > 1 ? () => replace(challenge, []) : null}
          />
        ) : (
          <div key={key} className="text-[13px]">
            <p className="text-muted">{challenge.question}</p>
            {isAnswered(challenge) && (
              <p>
                <ChallengeAnswer challenge={challenge} />{" "}
                <button
                  type="button"
                  className="link text-muted"
                  onClick={() => replace(challenge, [{ ...challenge, answer: null }])}
                >
                  Change
                </button>
              </p>
            )}
          </div>
        ),
      )}
    </section>
  );
}

export function ChallengeAnswer({ challenge }: { challenge: Challenge }): ReactNode {
  return (
    <>
      <strong className="font-semibold">{challenge.answer === "yes" ? "Yes" : "No"}:</strong> {challenge.evidence}
    </>
  );
}

interface OpenChallengeProps {
  challenge: Challenge;
  draft: DraftView | null;
  onChange(challenge: Challenge): void;
  onRemove: (() => void) | null;
}

function OpenChallenge({ challenge, draft, onChange, onRemove }: OpenChallengeProps): ReactNode {
  const [answer, setAnswer] = useState<YesNo | null>(null);
  const [evidence, setEvidence] = useState(challenge.evidence);
  const [wording, setWording] = useState<string | null>(challenge.question === "" ? "" : null);
  const refuting = refutingAnswerOf(challenge);
  const drafted = draft?.challenges.find(
    ({ question, role }) => question === challenge.question || (role !== "plain" && role === challenge.role),
  );

  function reword(): void {
    setWording(null);
    onChange({ ...challenge, question: wording ?? challenge.question });
  }

  return (
    <div ref={reveal} className="panel scroll-my-5 space-y-3 border-edge p-4 shadow-xs">
      {wording === null ? (
        <p className="font-medium">{challenge.question}</p>
      ) : (
        <LineField label="A yes/no question about this agent" value={wording} onChange={setWording} onDone={reword} />
      )}
      {draft && drafted && (
        <Drafted
          isStale={draft.isStale}
          onTake={() => onChange({ ...challenge, answer: drafted.answer, evidence: drafted.evidence })}
        >
          <ChallengeAnswer challenge={drafted} />
        </Drafted>
      )}
      <div className="flex flex-wrap items-center gap-2">
        {wording === null && <AnswerButtons value={answer} onAnswer={setAnswer} />}
        <span className="flex-1 text-[13px] text-muted">
          {refuting ? `${refuting === "yes" ? "Yes" : "No"} refutes the verdict.` : "Yes leads to a counter-question."}
        </span>
        {wording === null && (
          <Button look="quiet" onClick={() => setWording(challenge.question)}>
            Reword
          </Button>
        )}
        {wording !== null && challenge.role === "plain" && (
          <Button look="quiet" onClick={() => onChange({ ...challenge, refutedBy: refuting === "yes" ? "no" : "yes" })}>
            Let {refuting === "yes" ? "No" : "Yes"} refute
          </Button>
        )}
        {onRemove && (
          <Button look="quiet" onClick={onRemove}>
            Remove
          </Button>
        )}
      </div>
      {answer && wording === null && (
        <LineField
          key={answer}
          label="Evidence for that answer"
          value={evidence}
          onChange={setEvidence}
          onDone={() => onChange({ ...challenge, answer, evidence })}
        />
      )}
    </div>
  );
}
