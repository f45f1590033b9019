import clsx from "clsx";
import type { ReactNode } from "react";
import { TextLink } from "@/components/ui/text-link";
import { sumOf } from "@/lib/model/base/collections";
import { formatNumber } from "@/lib/model/base/text";
import { COST_KINDS, type Cost, type CostKind, type CostSource, type SessionCost } from "@/lib/model/views/session";
import { BudgetNote } from "./budget-note";

const KINDS = Object.keys(COST_KINDS) as CostKind[];
const FILLS: Record<CostKind, string> = { agents: "bg-accent", skills: "bg-accent/45", memory: "bg-edge" };
const MOST_SOURCES = 8;

type Row = Pick<CostSource, "anchor" | "label" | "isPlugin" | "cost" | "tokens">;

/** A bar for each source, split by kind, on one scale. */
export function CostPicture({ session, namesHost }: { session: SessionCost; namesHost: boolean }): ReactNode {
  const { hostLabel, paidIn, tokens, cost, budgets, notCounted } = session;
  const rows = foldSources(session.sources.filter((source) => source.tokens > 0));
  const most = Math.max(1, ...rows.map((row) => row.tokens));
  return (
    <section aria-label={`Where the tokens go in ${hostLabel}`} className="panel">
      <div className="flex flex-wrap items-end justify-between gap-x-10 gap-y-4 px-6 pt-5">
        <h2>
          <span className="block text-[13px] text-muted">
            {namesHost && `${hostLabel}: `}
            {namesHost ? "sent" : "Sent"} with {paidIn}
          </span>
          <span className="text-2xl font-semibold tracking-tight tabular-nums">{formatNumber(tokens)}</span>{" "}
          <span className="text-muted">tokens, estimated</span>
        </h2>
        <dl className="flex flex-wrap gap-x-8 gap-y-2">
          {KINDS.filter((kind) => cost[kind] > 0).map((kind) => (
            <div key={kind}>
              <dt className="flex items-center gap-1.5 text-[13px] text-muted">
                <span aria-hidden className={clsx("size-2.5 rounded-xs", FILLS[kind])} />
                {COST_KINDS[kind]}
              </dt>
              <dd className="pl-4 font-medium tabular-nums">
                {formatNumber(cost[kind])}{" "}
                <span className="text-[13px] font-normal text-muted">{Math.round((100 * cost[kind]) / tokens)}%</span>
              </dd>
            </div>
          ))}
        </dl>
      </div>
      <ol className="grid grid-cols-[fit-content(45%)_minmax(0,1fr)_3.5rem] gap-x-4 gap-y-2.5 px-6 py-6">
        {rows.map((row) => (
          <li key={row.anchor} className="col-span-full grid grid-cols-subgrid items-center">
            <span className="wrap-anywhere">
              <TextLink href={`/session#${encodeURIComponent(row.anchor)}`} className="decoration-transparent">
                {row.label}
              </TextLink>
              {row.isPlugin && <span className="ml-2 inline-block text-xs text-muted">plugin</span>}
            </span>
            <SplitBar cost={row.cost} share={row.tokens / most} />
            <span className="text-right tabular-nums">{formatNumber(row.tokens)}</span>
          </li>
        ))}
      </ol>
      <div className="space-y-1.5 border-t px-6 py-4 text-[13px] text-muted">
        <BudgetNote budgets={budgets} hostLabel={hostLabel} />
        <p>
          Not counted: {notCounted.join("; ")}. <TextLink href="/session">See what is counted</TextLink>
        </p>
      </div>
    </section>
  );
}

function SplitBar({ cost, share }: { cost: Cost; share: number }): ReactNode {
  const kinds = KINDS.filter((kind) => cost[kind] > 0);
  const describe = (kind: CostKind): string => `${COST_KINDS[kind]}: ${formatNumber(cost[kind])} tokens`;
  return (
    <span
      role="img"
      aria-label={kinds.map(describe).join(", ")}
      className="flex h-4 min-w-1 gap-px overflow-hidden rounded-sm"
      style={{ width: `${100 * share}%` }}
    >
      {kinds.map((kind) => (
        <span key={kind} title={describe(kind)} className={FILLS[kind]} style={{ flex: `${cost[kind]} 0 0` }} />
      ))}
    </span>
  );
}

function foldSources(sources: readonly Row[]): readonly Row[] {
  const rest = sources.slice(MOST_SOURCES - 1);
  const [first, second] = rest;
  if (!first || !second) return sources;
  const add = (kind: CostKind): number => sumOf(rest, (source) => source.cost[kind]);
  return [
    ...sources.slice(0, MOST_SOURCES - 1),
    {
      anchor: first.anchor,
      label: `${formatNumber(rest.length)} smaller sources`,
      isPlugin: false,
      cost: { agents: add("agents"), skills: add("skills"), memory: add("memory") },
      tokens: sumOf(rest, (source) => source.tokens),
    },
  ];
}
