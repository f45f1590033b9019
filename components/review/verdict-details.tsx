import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { LineField } from "@/components/ui/line-field";
import type { MergeTarget } from "@/lib/model/reviews/pressure-test";
import type { ReviewView } from "@/lib/model/reviews/review-view";
import type { Verdict } from "@/lib/model/reviews/verdict";
import { TargetPicker } from "./target-picker";
import { citingTarget, detailed, findRival } from "./transitions";
import type { ReviewState } from "./use-review";

/** What a verdict needs besides its name. */
export function VerdictDetails({
  verdict,
  view,
  state,
}: {
  verdict: Verdict;
  view: ReviewView;
  state: ReviewState;
}): ReactNode {
  const { review } = state;
  const change = (changed: Verdict): void => state.amend({ ...review, verdict: changed });
  const onDone = (): void => state.commit(detailed(review, view));

  function chooseTarget({ id, name, gainsTools }: MergeTarget): void {
    const carryOver = `its own sections${gainsTools.length > 0 ? `, and ${gainsTools.join(", ")}` : ""}`;
    state.commit({
      ...citingTarget(review, id, view),
      verdict: { kind: "merge", targetId: id, targetName: name, carryOver },
    });
  }

  switch (verdict.kind) {
    case "update":
      return (
        <LineField
          label="What is out of date?"
          value={verdict.evidence}
          onChange={(evidence) => change({ ...verdict, evidence })}
          onDone={onDone}
        />
      );
    case "dissolve":
      return (
        <LineField
          label="Which feature of the host absorbs it?"
          placeholder="If none can be named, Dissolve does not stand"
          suggestions={view.absorbers}
          value={verdict.absorber}
          onChange={(absorber) => change({ ...verdict, absorber })}
          onDone={onDone}
        />
      );
    case "retire":
      return (
        <LineField
          label="What covers the need instead, if anything?"
          isOptional
          value={verdict.coveredBy}
          onChange={(coveredBy) => change({ ...verdict, coveredBy })}
          onDone={onDone}
        />
      );
    case "merge": {
      if (view.limits.mergeTargets.some(({ id }) => id === verdict.targetId)) {
        const label = `What should ${verdict.targetName} take over?`;
        return (
          <LineField
            label={label}
            value={verdict.carryOver}
            onChange={(carryOver) => change({ ...verdict, carryOver })}
            onDone={onDone}
          />
        );
      }
      const nearest = [findRival(review, view), ...view.clues.uniqueness.map(({ neighbour }) => neighbour)].flatMap(
        (neighbour) => neighbour?.id ?? [],
      );
      return <TargetPicker targets={view.limits.mergeTargets} nearest={nearest} onChoose={chooseTarget} />;
    }
    default:
      return <Button onClick={onDone}>Begin the pressure test</Button>;
  }
}
