import type { ReactNode } from "react";
import { useKeys } from "@/components/keys/use-keys";
import { Button } from "@/components/ui/button";
import { plural } from "@/lib/model/base/text";
import { QUESTION_IDS, QUESTIONS } from "@/lib/model/reviews/questions";
import type { Review } from "@/lib/model/reviews/review";
import type { Offer } from "@/lib/model/views/copies";

interface OfferedProps {
  offer: Offer;
  review: Review;
  onTake(): void;
}

/** Another copy's answers and verdict. Taking them saves no verdict. */
export function Offered({ offer: { hostLabel, verdict, answers }, review, onTake }: OfferedProps): ReactNode {
  const open = QUESTION_IDS.filter((id) => !review.answers[id]);
  const offered = open.filter((id) => answers[id]);
  const left = open.length - offered.length;
  const label =
    offered.length > 0 ? `Take ${plural(offered.length, "answer")}` : left === 0 && `Choose ${verdict.text}`;
  useKeys({ takeOffer: label ? onTake : undefined });
  return (
    <section
      aria-label="Offered from a copy"
      className="flex items-center gap-3 rounded-md bg-accent-soft py-2 pr-2 pl-4 text-[13px]"
    >
      <div className="min-w-0 flex-1">
        <p>
          You gave the {hostLabel} copy <strong className="font-semibold">{verdict.text}</strong>. This one needs a
          verdict of its own.
        </p>
        {QUESTION_IDS.filter((id) => answers[id]?.value === "no").map((id) => (
          <p key={id} className="truncate text-muted">
            {QUESTIONS[id].no}: {answers[id]?.evidence}
          </p>
        ))}
        {left > 0 && (
          <p className="text-muted">
            {plural(left, "answer")} cannot be carried over, since this copy's text or evidence differs.
          </p>
        )}
      </div>
      {label && (
        <Button hint="takeOffer" onClick={onTake}>
          {label}
        </Button>
      )}
    </section>
  );
}
