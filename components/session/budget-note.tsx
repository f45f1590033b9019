import type { ReactNode } from "react";
import type { ListBudget } from "@/lib/model/agents/resident";
import { formatNumber } from "@/lib/model/base/text";

/** Says nothing while every description fits on every model. */
export function BudgetNote({ budgets, hostLabel }: { budgets: readonly ListBudget[]; hostLabel: string }): ReactNode {
  if (budgets.every(({ dropped }) => dropped.length === 0)) return null;
  const outcomes = budgets.map(({ window, dropped }) =>
    dropped.length === 0
      ? `With a ${window} context window, they all fit.`
      : `With a ${window} context window, the model sees only the name of about ${formatNumber(dropped.length)} of them.`,
  );
  return (
    <p>
      <strong className="font-semibold text-amber">{hostLabel} has too little room to describe all your skills.</strong>{" "}
      {outcomes.join(" ")} The bars count every description.
    </p>
  );
}
