import clsx from "clsx";
import type { ReactNode } from "react";
import { TextLink } from "@/components/ui/text-link";
import { formatNumber, plural } from "@/lib/model/base/text";
import { describeDelta } from "@/lib/model/ledger/summary";
import type { OverviewView } from "@/lib/model/views/overview";

type Host = OverviewView["hosts"][number];

function describeCost({ label, paidIn, listed, words, groups, isEstimate }: Host, namesHost: boolean): string {
  const agents = plural(listed, namesHost ? `${label} agent` : "agent");
  const [most, next] = groups?.totals ?? [];
  if (groups && most && next) {
    const least = groups.totals.at(-1)?.words ?? 0;
    const range = `${least < most.words ? `${formatNumber(least)} to ` : ""}${plural(most.words, "description word")}`;
    return `${agents} make up ${plural(groups.totals.length, groups.noun)}, each with ${range} for ${paidIn}`;
  }
  return `${agents} ${listed === 1 ? "adds" : "add"} ${isEstimate ? "about " : ""}${plural(words, "description word")} to ${paidIn}`;
}

function describeChange({ deltaWords, isFirstAudit }: OverviewView): string | null {
  if (deltaWords === null || (isFirstAudit && deltaWords === 0)) return null;
  return isFirstAudit
    ? describeDelta(deltaWords).replace("at the last audit", "when this audit began")
    : describeDelta(deltaWords);
}

function IdleCount({ agents, of, days }: NonNullable<OverviewView["idle"]>): ReactNode {
  const covered = days === null ? "days" : days === 1 ? "day" : `${days} days`;
  return (
    <>
      <TextLink href="/agents?show=idle" className="decoration-2 underline-offset-6">
        {formatNumber(agents)} of {plural(of, "agent")}
      </TextLink>{" "}
      had no launch in the {covered} covered.
    </>
  );
}

function SavingsOffer({
  switches,
  tokens,
  isMeasured,
}: NonNullable<OverviewView["savings"]> & { isMeasured: boolean }): ReactNode {
  if (tokens === 0 && isMeasured) return null;
  return (
    <p className="mt-2 max-w-4xl text-[17px]/7">
      {tokens > 0 ? (
        <>
          Switching off{" "}
          <TextLink href="/savings">{plural(switches, "idle plugin or agent", "idle plugins and agents")}</TextLink>{" "}
          would save about <strong className="font-semibold">{plural(tokens, "token")}</strong> in every session.
        </>
      ) : (
        <>
          <TextLink href="/savings">Savings</TextLink> lists what you can switch off, the most costly first. No records
          say what is in use.
        </>
      )}
    </p>
  );
}

export function Headline({ view }: { view: OverviewView }): ReactNode {
  const { hosts, attention, agentsRead, isIncomplete, coveredDays, idle, savings } = view;
  const [main, ...others] = hosts.toSorted((a, b) => b.words - a.words);
  if (!main) return null;
  const delta = describeChange(view);
  const isSplit = others.length > 0 || (main.groups?.totals.length ?? 0) > 1;
  const loose = view.looseFindings.filter(({ severity }) => severity === "blocking");
  const faults = [
    attention["not-loaded"] > 0 && `${plural(attention["not-loaded"], "does", "do")} not load`,
    attention.blocking > 0 && `${plural(attention.blocking, "does", "do")} not work as written`,
    loose.length > 0 &&
      `${plural(new Set(loose.map(({ path }) => path)).size, "file has", "files have")} ${plural(loose.length, "blocking finding")} outside any agent`,
  ].filter(Boolean);
  const usage = coveredDays > 0 ? `usage is measured for ${coveredDays} of the last 90 days` : "usage is not measured";

  const offer = savings && <SavingsOffer {...savings} isMeasured={coveredDays > 0} />;
  const cost = (
    <>
      {describeCost(main, others.length > 0 || !main.isDefault)}
      {delta && !isSplit && <span className="text-muted">, {delta}</span>}.
    </>
  );

  return (
    <div>
      <h1 className="max-w-3xl text-[28px]/9 font-semibold tracking-tight text-balance">
        {idle ? <IdleCount {...idle} /> : cost}
      </h1>
      {idle && offer}
      {idle && <p className="mt-3 max-w-4xl text-[13px] text-muted">{cost}</p>}
      {others.map((host) => (
        <p key={host.host} className={idle ? "text-[13px] text-muted" : "mt-1 text-lg font-medium"}>
          {describeCost(host, true)}.
        </p>
      ))}
      {!idle && offer}
      <p className={clsx("max-w-4xl text-[13px] text-muted", !idle && "mt-3")}>
        {plural(agentsRead, "definition")} read{isIncomplete && ", and some not"};{" "}
        {faults.join(" and ") || "no fault was found that stops one from working"}; {usage}.
        {delta && isSplit && ` The words of all ${others.length > 0 ? "hosts" : "of them"} together are ${delta}.`}{" "}
        {hosts.map(({ note }) => note).join(" ")}
      </p>
    </div>
  );
}
