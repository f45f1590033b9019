import clsx from "clsx";
import type { ReactNode } from "react";
import { Key } from "@/components/keys/key-hint";
import { useKeys } from "@/components/keys/use-keys";
import { Badge, EFFECT_TONES, TONES } from "@/components/ui/badge";
import { groupBy } from "@/lib/model/base/collections";
import type { Review } from "@/lib/model/reviews/review";
import { suggestionsFor } from "@/lib/model/reviews/review-rules";
import type { ReviewView } from "@/lib/model/reviews/review-view";
import { VERDICT_KINDS, VERDICTS, type VerdictKind } from "@/lib/model/reviews/verdict";
import { findRival } from "./transitions";

interface VerdictPickerProps {
  view: ReviewView;
  review: Review;
  onChoose(kind: VerdictKind): void;
}

export function VerdictPicker({ view, review, onChoose }: VerdictPickerProps): ReactNode {
  const offered = VERDICT_KINDS.filter((kind) => view.limits.verdicts.includes(kind));
  const suggestions = suggestionsFor(review, {
    hasDefect: view.integrity.some(({ severity }) => severity !== "info"),
    rivalIsEditable: findRival(review, view)?.editable ?? true,
    canDissolve: offered.includes("dissolve"),
  });
  useKeys({
    verdict(key): void {
      const kind = VERDICT_KINDS[Number(key) - 1];
      if (kind && offered.includes(kind)) onChoose(kind);
    },
  });

  const chosen = review.verdict?.kind;
  return (
    <fieldset className={clsx("min-w-0", chosen ? "flex flex-wrap gap-1" : "panel divide-y overflow-hidden")}>
      <legend className="sr-only">Verdict</legend>
      {offered.map((kind) => {
        const { label, when, effect } = VERDICTS[kind];
        const key = String(VERDICT_KINDS.indexOf(kind) + 1);
        const because = suggestions.find((suggestion) => suggestion.kind === kind)?.because;
        return (
          <button
            key={kind}
            type="button"
            aria-pressed={kind === chosen}
            aria-keyshortcuts={key}
            onClick={() => onChoose(kind)}
            className={clsx(
              "flex items-center text-left -outline-offset-2",
              chosen ? "gap-1.5 rounded-md px-1.5 py-1 text-[13px]" : "w-full gap-3 px-4 py-2.5",
              kind === chosen ? TONES[EFFECT_TONES[effect]] : "hover:bg-sunken",
            )}
          >
            <span aria-hidden className={clsx("inline-flex", kind !== chosen && "text-muted")}>
              <Key>{key}</Key>
            </span>
            <span className={clsx("shrink-0 font-medium", !chosen && "w-28")}>
              {chosen ? label.replace(/ .*/, "") : label}
            </span>
            {!chosen && <span className="min-w-0 flex-1 text-[13px] text-muted">{when}</span>}
            {!chosen && because && <Badge tone="accent">Suggested: {because}</Badge>}
          </button>
        );
      })}
      {!chosen &&
        [...groupBy(view.limits.ruledOut ?? [], ({ why }) => why)].map(([why, kinds]) => (
          <p key={why} className="px-4 py-2.5 text-[13px] text-muted">
            Not offered: {kinds.map(({ kind }) => VERDICTS[kind].label).join(", ")}. {why}
          </p>
        ))}
    </fieldset>
  );
}
