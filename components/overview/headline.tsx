import type { ReactNode } from "react";
import { plural } from "@/lib/model/base/text";
import { describeDelta } from "@/lib/model/ledger/summary";
import type { OverviewView } from "@/lib/model/views/overview";

type Host = OverviewView["hosts"][number];

function describeCost({ label, paidIn, listed, words, isEstimate }: Host, namesHost: boolean): string {
  const agents = plural(listed, namesHost ? `${label} agent` : "agent");
  return `${agents} ${listed === 1 ? "adds" : "add"} ${isEstimate ? "about " : ""}${plural(words, "description word")} to ${paidIn}`;
}

function describeChange({ deltaWords, isFirstAudit }: OverviewView): string | null {
  if (deltaWords === null || (isFirstAudit && deltaWords === 0)) return null;
  return isFirstAudit
    ? describeDelta(deltaWords).replace("at the last audit", "when this audit began")
    : describeDelta(deltaWords);
}

export function Headline({ view }: { view: OverviewView }): ReactNode {
  const { hosts, attention, agentsRead, isIncomplete, coveredDays } = view;
  const [main, ...others] = hosts.toSorted((a, b) => b.words - a.words);
  if (!main) return null;
  const delta = describeChange(view);
  const faults = [
    attention["not-loaded"] > 0 && `${plural(attention["not-loaded"], "does", "do")} not load`,
    attention.blocking > 0 && `${plural(attention.blocking, "does", "do")} not work as written`,
  ].filter(Boolean);
  const usage = coveredDays > 0 ? `usage is measured for ${coveredDays} of the last 90 days` : "usage is not measured";

  return (
    <div>
      <h1 className="max-w-3xl text-[28px]/9 font-semibold tracking-tight text-balance">
        {describeCost(main, others.length > 0 || !main.isDefault)}
        {delta && others.length === 0 && <span className="text-muted">, {delta}</span>}.
      </h1>
      {others.map((host) => (
        <p key={host.host} className="mt-1 text-lg font-medium">
          {describeCost(host, true)}.
        </p>
      ))}
      <p className="mt-2 max-w-3xl text-muted">
        {plural(agentsRead, "definition")} read{isIncomplete && ", and some not"};{" "}
        {faults.join(" and ") || "none has a blocking finding"}; {usage}.
        {delta && others.length > 0 && ` The words of all hosts together are ${delta}.`}{" "}
        {hosts.map(({ note }) => note).join(" ")}
      </p>
    </div>
  );
}
