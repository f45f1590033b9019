import type { ReactNode } from "react";
import { useKeys } from "@/components/keys/use-keys";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import type { YesNo } from "@/lib/model/reviews/review";

export function AnswerButtons({ value, onAnswer }: { value: YesNo | null; onAnswer(value: YesNo): void }): ReactNode {
  useKeys({ yes: () => onAnswer("yes"), no: () => onAnswer("no") });
  return (["yes", "no"] as const).map((answer) => (
    <Button
      key={answer}
      hint={answer}
      look={value === answer ? "primary" : "plain"}
      aria-pressed={value === answer}
      onClick={() => onAnswer(answer)}
    >
      {answer === "yes" ? "Yes" : "No"}
    </Button>
  ));
}

export function AnswerBadge({ value }: { value: YesNo }): ReactNode {
  return value === "yes" ? <Badge tone="green">Yes</Badge> : <Badge tone="amber">No</Badge>;
}
