import clsx from "clsx";
import { Fragment, type ReactNode } from "react";
import { TextLink } from "@/components/ui/text-link";
import { formatNumber, plural } from "@/lib/model/base/text";
import { describeDelta } from "@/lib/model/ledger/summary";
import type { OverviewView } from "@/lib/model/views/overview";
import { describeSessions } from "@/lib/model/views/session";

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

function describeChange({ deltaWords }: Host, { isFirstAudit }: OverviewView): string | null {
  if (deltaWords === null || (isFirstAudit && deltaWords === 0)) return null;
  return isFirstAudit
    ? describeDelta(deltaWords).replace("at the last audit", "when this audit began")
    : describeDelta(deltaWords);
}

function countGroups({ groups }: Host): number {
  return groups?.totals.length ?? 0;
}

function HostCost({ host, view }: { host: Host; view: OverviewView }): ReactNode {
  const delta = countGroups(host) > 1 ? null : describeChange(host, view);
  return (
    <>
      {describeCost(host, view.hosts.length > 1 || !host.isDefault)}
      {delta && <span className="text-muted">, {delta}</span>}.
    </>
  );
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
  byHost,
  isMeasured,
}: NonNullable<OverviewView["savings"]> & { isMeasured: boolean }): ReactNode {
  if (byHost.length === 0 && isMeasured) return null;
  return (
    <p className="mt-2 max-w-4xl text-[17px]/7">
      {byHost.length > 0 ? (
        <>
          Switching off{" "}
          <TextLink href="/savings">{plural(switches, "idle plugin or agent", "idle plugins and agents")}</TextLink>{" "}
          would save about{" "}
          {byHost.map(({ hostLabel, tokens }, index) => (
            <Fragment key={hostLabel}>
              {index > 0 && (index === byHost.length - 1 ? " and " : ", ")}
              <strong className="font-semibold">{plural(tokens, "token")}</strong> in {describeSessions(hostLabel)}
            </Fragment>
          ))}
          .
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
  const groupsDelta = others.length === 0 && countGroups(main) > 1 && describeChange(main, view);
  const loose = view.looseFindings.filter(({ severity }) => severity === "blocking");
  const faults = [
    attention["not-loaded"] > 0 && `${plural(attention["not-loaded"], "does", "do")} not load`,
    attention.blocking > 0 && `${plural(attention.blocking, "does", "do")} not work as written`,
    loose.length > 0 &&
      `${plural(new Set(loose.map(({ path }) => path)).size, "file has", "files have")} ${plural(loose.length, "blocking finding")} outside any agent`,
  ].filter(Boolean);
  const usage = coveredDays > 0 ? `usage is measured for ${coveredDays} of the last 90 days` : "usage is not measured";

  const offer = savings && <SavingsOffer {...savings} isMeasured={coveredDays > 0} />;
  const cost = <HostCost host={main} view={view} />;

  return (
    <div>
      <h1 className="max-w-3xl text-[28px]/9 font-semibold tracking-tight text-balance">
        {idle ? <IdleCount {...idle} /> : cost}
      </h1>
      {idle && offer}
      {idle && <p className="mt-3 max-w-4xl text-[13px] text-muted">{cost}</p>}
      {others.map((host) => (
        <p key={host.host} className={idle ? "text-[13px] text-muted" : "mt-1 text-lg font-medium"}>
          <HostCost host={host} view={view} />
        </p>
      ))}
      {!idle && offer}
      <p className={clsx("max-w-4xl text-[13px] text-muted", !idle && "mt-3")}>
        {plural(agentsRead, "definition")} read{isIncomplete && ", and some not"};{" "}
        {faults.join(" and ") || "no fault was found that stops one from working"}; {usage}.
        {groupsDelta && ` The words of all of them together are ${groupsDelta}.`}{" "}
        {hosts.map(({ note }) => note).join(" ")}
      </p>
    </div>
  );
}
