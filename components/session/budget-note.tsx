import type { ReactNode } from "react";
import type { ListBudget } from "@/lib/model/agents/resident";
import { plural } from "@/lib/model/base/text";

/** Says nothing while every description fits on every model. */
export function BudgetNote({ budgets, hostLabel }: { budgets: readonly ListBudget[]; hostLabel: string }): ReactNode {
  if (budgets.every(({ dropped }) => dropped.length === 0)) return null;
  const outcomes = budgets.map(({ window, dropped }) =>
    dropped.length === 0
      ? `On a ${window} model it fits.`
      : `On a ${window} model, about ${plural(dropped.length, "entry is", "entries are")} sent as a name without a description.`,
  );
  return (
    <p>
      <strong className="font-semibold text-amber">The skill list is over {hostLabel}'s budget.</strong>{" "}
      {outcomes.join(" ")} The figures above count every description.
    </p>
  );
}
