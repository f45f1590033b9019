import type { ReactNode } from "react";
import { formatNumber, plural } from "@/lib/model/base/text";
import type { SavingsView } from "@/lib/model/views/savings";

/** A figure for each host, since no session pays for two. */
export function SessionCosts({ sessions: [first, ...others] }: Pick<SavingsView, "sessions">): ReactNode {
  if (!first) return null;
  const { hostLabel, paidIn, cost, tokens, countsAgentsOnly } = first;
  const isPlain = others.length === 0 && paidIn === "every session" && !countsAgentsOnly;
  const parts = countsAgentsOnly
    ? " to list its agents"
    : `: agents ${formatNumber(cost.agents)}, skills and commands ${formatNumber(cost.skills)}, memory ${formatNumber(cost.memory)}`;
  return (
    <>
      {isPlain ? "Every session starts with" : `${hostLabel} sends`} about{" "}
      <strong className="font-semibold text-ink">{plural(tokens, "token")}</strong>
      {!isPlain && ` in ${paidIn}`}
      {parts}.{others.map((other) => ` ${other.hostLabel} sends about ${formatNumber(other.tokens)}.`).join("")}
    </>
  );
}
