import type { ReactNode } from "react";
import { Fact } from "@/components/ui/page";
import type { DraftView } from "@/lib/model/reviews/model-draft";
import { QUESTION_IDS } from "@/lib/model/reviews/questions";
import type { Review } from "@/lib/model/reviews/review";
import { verdictText } from "@/lib/model/reviews/verdict";

/** For the record: what a model drafted, and what the reviewer made of it. A row for a `Facts` list. */
export function DraftFact({ draft, review }: { draft: DraftView; review: Review }): ReactNode {
  const numbered = QUESTION_IDS.map((id, index) => ({
    number: index + 1,
    drafted: draft.answers[id],
    given: review.answers[id],
  }));
  const taken = numbered.filter(({ given }) => given?.drafted).map(({ number }) => number);
  const overruled = numbered.filter(({ drafted, given }) => drafted && drafted.value !== given?.value);
  return (
    <Fact label="Model-drafted">
      <p>
        {draft.verdict && <strong className="font-medium">{verdictText(draft.verdict)}: </strong>}
        {draft.reason}
      </p>
      <p className="text-muted">
        Through {draft.source === "mcp" ? "MCP" : "Draft with Claude"}. Answers taken: {taken.join(", ") || "none"}.
      </p>
      {overruled.map(({ number, drafted }) => (
        <p key={number} className="text-muted">
          Overruled on question {number}: “{drafted?.evidence}”
        </p>
      ))}
    </Fact>
  );
}
