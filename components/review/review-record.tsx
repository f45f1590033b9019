import type { ReactNode } from "react";
import { Fact } from "@/components/ui/page";
import { QUESTIONS } from "@/lib/model/reviews/questions";
import type { Challenge, Review } from "@/lib/model/reviews/review";
import { ChallengeAnswer } from "./pressure-test";

/** Rows for a `Facts` list. */
export function NoAnswersFact({
  nos,
}: {
  nos: readonly { id: keyof Review["answers"]; evidence: string }[];
}): ReactNode {
  if (nos.length === 0) return null;
  return (
    <Fact label="Why">
      {nos.map(({ id, evidence }) => (
        <p key={id}>
          <strong className="font-medium">{QUESTIONS[id].no}:</strong> {evidence}
        </p>
      ))}
    </Fact>
  );
}

export function ChallengesFact({ label, challenges }: { label: string; challenges: readonly Challenge[] }): ReactNode {
  if (challenges.length === 0) return null;
  return (
    <Fact label={label}>
      {challenges.map((challenge) => (
        <p key={challenge.question}>
          <span className="text-muted">{challenge.question}</span> <ChallengeAnswer challenge={challenge} />
        </p>
      ))}
    </Fact>
  );
}
