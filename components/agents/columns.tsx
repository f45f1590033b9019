import {
  createColumnHelper,
  createSortedRowModel,
  rowSortingFeature,
  sortFns,
  tableFeatures,
} from "@tanstack/react-table";
import type { ReactNode } from "react";
import { Badge, StatusBadge, VerdictBadge } from "@/components/ui/badge";
import { AgentLink } from "@/components/ui/text-link";
import { UsageCount } from "@/components/ui/usage-count";
import { formatNumber } from "@/lib/model/base/text";
import { REVIEW_CAUSES } from "@/lib/model/ledger/summary";
import { launchesOf } from "@/lib/model/usage";
import type { AgentRow } from "@/lib/model/views/agents";
import { Sparkline } from "./sparkline";

interface ColumnLayout {
  /** Width, and the window width from which it is shown. */
  className: string;
  isNumber?: boolean;
}

export const features = tableFeatures({
  rowSortingFeature,
  sortedRowModel: createSortedRowModel(),
  sortFns,
  columnMeta: {} as ColumnLayout,
});

const helper = createColumnHelper<typeof features, AgentRow>();

export const columns = helper.columns([
  helper.accessor("name", {
    header: "Agent",
    sortFn: "alphanumeric",
    meta: { className: "xl:w-64" },
    cell: ({ row }) => <Name row={row.original} />,
  }),
  helper.accessor((row) => row.plugin ?? row.scope, {
    id: "scope",
    header: "Scope",
    meta: { className: "w-24 max-wide:hidden" },
    cell: ({ getValue }) => <span className="text-muted">{getValue()}</span>,
  }),
  helper.accessor("status", {
    header: "Status",
    meta: { className: "w-26" },
    cell: ({ getValue }) =>
      getValue() === "active" ? <span className="text-muted">active</span> : <StatusBadge status={getValue()} />,
  }),
  helper.accessor("descWords", {
    id: "words",
    header: "Desc words",
    meta: { className: "w-26", isNumber: true },
    cell: ({ getValue }) => formatNumber(getValue()),
  }),
  helper.accessor("tokens", {
    header: "Tokens",
    meta: { className: "w-20 max-lg:hidden", isNumber: true },
    cell: ({ getValue }) => formatNumber(getValue()),
  }),
  helper.accessor("bodyLines", {
    id: "lines",
    header: "Body lines",
    meta: { className: "w-24", isNumber: true },
    cell: ({ getValue }) => formatNumber(getValue()),
  }),
  helper.accessor((row) => launchesOf(row.usage90d) ?? undefined, {
    id: "usage",
    header: "Usage 90d",
    sortUndefined: "last",
    sortDescFirst: true,
    meta: { className: "w-28 lg:w-44", isNumber: true },
    cell: ({ row: { original } }) => (
      <span className="flex items-center justify-end gap-2.5">
        {original.spark.length > 0 && <Sparkline weeks={original.spark} />}
        <span className="min-w-7">
          <UsageCount count={original.usage90d} days={90} />
        </span>
      </span>
    ),
  }),
  helper.accessor((row) => row.blocking * 1_000 + row.warnings, {
    id: "findings",
    header: "Findings",
    meta: { className: "w-28 max-wide:hidden" },
    cell: ({ row }) => <Findings row={row.original} />,
  }),
  helper.accessor((row) => row.verdict ?? undefined, {
    id: "verdict",
    header: "Verdict",
    sortUndefined: "last",
    meta: { className: "w-36 xl:w-44" },
    cell: ({ row }) => <Verdict row={row.original} />,
  }),
  helper.accessor("reason", {
    header: "Reason",
    enableSorting: false,
    meta: { className: "max-xl:hidden" },
    cell: ({ getValue }) => (
      <span title={getValue() ?? undefined} className="text-muted">
        {getValue()}
      </span>
    ),
  }),
]);

function Name({ row }: { row: AgentRow }): ReactNode {
  return (
    <span title={row.description}>
      <AgentLink id={row.id} className="font-medium decoration-transparent">
        {row.name}
      </AgentLink>
      {row.isNew && row.usage90d.kind === "at-least" && (
        <span title="Younger than the 90 days that usage is counted over" className="ml-2 text-xs text-muted">
          new
        </span>
      )}
    </span>
  );
}

function Findings({ row: { blocking, warnings } }: { row: AgentRow }): ReactNode {
  if (blocking > 0) return <Badge tone="red">{blocking} blocking</Badge>;
  return warnings > 0 ? <Badge tone="amber">{warnings === 1 ? "1 warning" : `${warnings} warnings`}</Badge> : null;
}

function Verdict({ row: { verdict, action, needsReview, isDissolveCandidate } }: { row: AgentRow }): ReactNode {
  if (verdict === null) return <span className="text-muted">Not reviewed</span>;
  const note = needsReview ? "outdated" : (action ?? (isDissolveCandidate && "Dissolve candidate"));
  return (
    <span title={[verdict, action, needsReview && REVIEW_CAUSES[needsReview]].filter(Boolean).join(", ")}>
      <VerdictBadge verdict={verdict} /> <span className="text-xs text-muted">{note}</span>
    </span>
  );
}
