import type { ReactNode } from "react";
import { DIALECT_LABELS } from "@/lib/model/agent";
import { describeDelta } from "@/lib/model/summary";
import { plural } from "@/lib/model/text";
import type { OverviewView } from "@/lib/model/views";

type Host = OverviewView["hosts"][number];

function costOf({ dialect, listed, words, isEstimate }: Host, namesHost: boolean): string {
  const agents = plural(listed, namesHost ? `${DIALECT_LABELS[dialect]} agent` : "agent");
  const occasion = dialect === "agent-script" ? "routing" : "every session";
  return `${agents} ${listed === 1 ? "adds" : "add"} ${isEstimate ? "about " : ""}${plural(words, "description word")} to ${occasion}`;
}

export function Headline({ view }: { view: OverviewView }): ReactNode {
  const { hosts, deltaWords, attention, agentsRead, isIncomplete, coveredDays } = view;
  const [main, ...others] = hosts.toSorted((a, b) => b.words - a.words);
  if (!main) return null;
  const delta = deltaWords === null ? null : describeDelta(deltaWords);
  const problems = attention["not-loaded"] + attention.blocking;
  const usage = coveredDays > 0 ? `usage is measured for ${coveredDays} of the last 90 days` : "usage is not measured";

  return (
    <div>
      <h1 className="max-w-3xl text-[28px]/9 font-semibold tracking-tight text-balance">
        {costOf(main, others.length > 0 || main.dialect !== "claude-code")}
        {delta && others.length === 0 && <span className="text-muted">, {delta}</span>}.
      </h1>
      {others.map((host) => (
        <p key={host.dialect} className="mt-1 text-lg font-medium">
          {costOf(host, true)}.
        </p>
      ))}
      <p className="mt-2 max-w-3xl text-muted">
        {plural(agentsRead, "definition")} read{isIncomplete && ", and some not"};{" "}
        {problems > 0 ? `${plural(problems, "has", "have")} a blocking problem` : "none has a blocking problem"};{" "}
        {usage}.{delta && others.length > 0 && ` The words of all hosts together are ${delta}.`}{" "}
        {hosts.map(({ note }) => note).join(" ")}
      </p>
    </div>
  );
}
