"use client";

import { functionalUpdate, useTable } from "@tanstack/react-table";
import { Plus } from "lucide-react";
import { parseAsNumberLiteral, parseAsString, useQueryState, useQueryStates } from "nuqs";
import { type ReactNode, useMemo } from "react";
import { ActionButton } from "@/components/ui/action-button";
import { Button, ButtonLink } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import { Empty, Page } from "@/components/ui/page";
import { TextLink } from "@/components/ui/text-link";
import type { ServerAction } from "@/lib/model/base/result";
import { clip, formatNumber, plural } from "@/lib/model/base/text";
import type { AuditRequest } from "@/lib/model/reviews/audit";
import { WINDOWS } from "@/lib/model/usage";
import type { AgentsView } from "@/lib/model/views/agents";
import { AgentsTable } from "./agents-table";
import { createColumns, features } from "./columns";
import { ExportMenu } from "./export-menu";
import { describeFilter } from "./facets";
import { FilterBar } from "./filter-bar";
import { showRows } from "./shown-rows";
import { WindowPicker } from "./window-picker";

const text = parseAsString.withDefault("");
const FILTER = {
  q: text,
  show: text,
  reached: text,
  host: text,
  scope: text,
  plugin: text,
  group: text,
  status: text,
  verdict: text,
  rule: text,
};
/** A column's id, after a minus for descending. */
const SORT = parseAsString.withDefault("-tokens");
const DAYS = parseAsNumberLiteral(WINDOWS).withDefault(90);

export function AgentsScreen({
  view,
  startAudit,
}: {
  view: AgentsView;
  startAudit: ServerAction<AuditRequest>;
}): ReactNode {
  const [filter, setFilter] = useQueryStates(FILTER);
  const [sort, setSort] = useQueryState("sort", SORT);
  const [days, setDays] = useQueryState("days", DAYS);
  const hasSeveralHosts = view.hosts.length > 1;
  const columns = useMemo(() => createColumns(days, hasSeveralHosts), [days, hasSeveralHosts]);
  const data = useMemo(() => showRows(view.rows, filter, days), [view.rows, filter, days]);
  const sorting = useMemo(() => {
    const id = sort.replace(/^-/, "");
    const isColumn = columns.some((each) => each.id === id || ("accessorKey" in each && each.accessorKey === id));
    return isColumn ? [{ id, desc: sort.startsWith("-") }] : [];
  }, [sort, columns]);
  const table = useTable({
    features,
    columns,
    data,
    getRowId: (row) => row.id,
    state: { sorting },
    enableSortingRemoval: false,
    onSortingChange(updater): void {
      const [by] = functionalUpdate(updater, sorting);
      void setSort(by ? `${by.desc ? "-" : ""}${by.id}` : null);
    },
  });

  async function auditOnly(name: string): ReturnType<typeof startAudit> {
    // The address lags behind typing, and a change of it would cancel the move to Review.
    await setFilter(filter);
    return startAudit({ mode: "full", only: { label: clip(name, 200), agentIds: data.map(({ id }) => id) } });
  }

  const label = describeFilter(filter);
  const actions = (
    <>
      <ExportMenu view={view} rows={table.getRowModel().rows.map(({ original }) => original)} filter={label} />
      <ButtonLink href="/agents/new">
        <Plus size={14} />
        New agent
      </ButtonLink>
    </>
  );

  return (
    <Page title="Agents" lead={<Totals view={view} />} actions={actions} isWide>
      {view.rows.length === 0 ? (
        <Empty title="No agents found" action={<ButtonLink href="/">See where it looked</ButtonLink>}>
          Create one, or try the demo from the Overview.
        </Empty>
      ) : (
        <>
          <FilterBar rows={view.rows} filter={filter} onChange={setFilter}>
            <WindowPicker days={days} onChange={setDays} />
            <span role="status" className="text-[13px] text-muted tabular-nums">
              {label ? `${formatNumber(data.length)} of ` : ""}
              {plural(view.rows.length, "definition")}
            </span>
            {label && data.length > 0 && <ActionButton action={() => auditOnly(label)}>Audit only these</ActionButton>}
          </FilterBar>
          {filter.show === "idle" && (
            <p className="mb-3 text-[13px] text-muted">
              Idle agents are listed by their host and had no launch in the days that the records cover, up to the last
              90. That is a fact, not a verdict: some agents are kept for a rare day.
            </p>
          )}
          {data.length > 0 ? (
            <div className="max-md:overflow-x-auto">
              <AgentsTable table={table} />
            </div>
          ) : (
            <Empty title="No agent matches" action={<Button onClick={() => setFilter(null)}>Clear the filter</Button>}>
              The search covers names, files, descriptions and reasons.
            </Empty>
          )}
        </>
      )}
    </Page>
  );
}

function Totals({ view: { unread, byScope, totalWords, rows } }: { view: AgentsView }): ReactNode {
  return (
    <div className="space-y-2">
      {unread.length > 0 && (
        <Notice tone="red" title="Not read, so the totals are incomplete:">
          {unread.join(", ")}
        </Notice>
      )}
      <p className="flex flex-wrap gap-x-4">
        {byScope.length <= 1 && `${plural(totalWords, "description word")} in ${rows[0]?.group ?? "every session"}.`}
        {byScope.length > 1 && <span>Description words:</span>}
        {byScope.length > 1 &&
          byScope.map(({ label, href, words }) => (
            <span key={href}>
              <TextLink href={href}>{label}</TextLink>{" "}
              <span className="text-ink tabular-nums">{formatNumber(words)}</span>
            </span>
          ))}
      </p>
    </div>
  );
}
