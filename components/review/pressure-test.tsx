import type { ReactNode } from "react";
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
  /** For what is not confirmed yet, which is saved all the same. */
  onType(challenges: Challenge[]): void;
  onRestart(): void;
}

export function PressureTest({ challenges, canAdd, draft, onChange, onType, onRestart }: PressureTestProps): ReactNode {
  const open = challenges.find((challenge) => !isAnswered(challenge));
  const replace = (old: Challenge, by: Challenge[]): void =>
    onChange(challenges.flatMap((each) => (each === old ? by : each)));
  const numbered = challenges.map((challenge, index) => ({ challenge, key: `${index}:${challenge.question}` }));

  return (
    <section aria-label="Pressure test" className="space-y-2">
      <div className="-mr-3 flex h-6 items-center">
        <h3 className="eyebrow flex-1">Pressure test: try to refute it</h3>
        {canAdd && !open && challenges.length < MAX_CHALLENGES && (
          <Button look="quiet" onClick={() => onChange([...challenges, OWN_QUESTION])}>
            Add a question
          </Button>
        )}
        <Button look="quiet" title="Clears this verdict's details, test and reason" onClick={onRestart}>
          Start this verdict again
        </Button>
      </div>
      {numbered.map(({ challenge, key }) =>
        challenge === open ? (
          <OpenChallenge
            key={key}
            challenge={challenge}
            draft={draft}
            onChange={(changed) => replace(challenge, [changed])}
            onType={(changed) => onType(challenges.map((each) => (each === challenge ? changed : each)))}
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
  onType(challenge: Challenge): void;
  onRemove: (() => void) | null;
}

function OpenChallenge({ challenge, draft, onChange, onType, onRemove }: OpenChallengeProps): ReactNode {
  const { evidence, unconfirmed } = challenge;
  const answer = unconfirmed?.answer ?? null;
  const wording = unconfirmed?.question ?? (challenge.question === "" ? "" : null);
  const setAnswer = (given: YesNo): void => onType({ ...challenge, unconfirmed: { answer: given } });
  const setWording = (question: string): void => onType({ ...challenge, unconfirmed: { question } });
  const confirm = (fields: Partial<Challenge>): void => onChange({ ...challenge, ...fields, unconfirmed: undefined });
  const refuting = refutingAnswerOf(challenge);
  const drafted = draft?.challenges.find(
    ({ question, role }) => question === challenge.question || (role !== "plain" && role === challenge.role),
  );

  return (
    <div ref={reveal} className="panel scroll-my-5 space-y-3 border-edge p-4 shadow-xs">
      {wording === null ? (
        <p className="font-medium">{challenge.question}</p>
      ) : (
        <LineField
          label="A yes/no question about this agent"
          value={wording}
          onChange={setWording}
          onDone={() => confirm({ question: wording })}
        />
      )}
      {draft && drafted && (
        <Drafted isStale={draft.isStale} onTake={() => confirm({ answer: drafted.answer, evidence: drafted.evidence })}>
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
          onChange={(typed) => onType({ ...challenge, answer: null, evidence: typed })}
          onDone={() => confirm({ answer })}
        />
      )}
    </div>
  );
}
