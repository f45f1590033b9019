import {
  type ColumnDef,
  createColumnHelper,
  createSortedRowModel,
  rowSortingFeature,
  sortFns,
  tableFeatures,
} from "@tanstack/react-table";
import { UsageCount } from "@/components/ui/usage-count";
import { formatNumber } from "@/lib/model/base/text";
import type { WindowDays } from "@/lib/model/usage";
import { Findings, Name, Scope, Status, Tokens, Verdict } from "./cells";
import { type ShownRow, weighNotes } from "./shown-rows";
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

const helper = createColumnHelper<typeof features, ShownRow>();

export function createColumns(days: WindowDays, namesHost: boolean): ColumnDef<typeof features, ShownRow>[] {
  return helper.columns([
    helper.accessor("name", {
      header: "Agent",
      sortFn: "alphanumeric",
      meta: { className: "min-[1400px]:w-60" },
      cell: ({ row }) => <Name row={row.original} />,
    }),
    helper.accessor((row) => `${row.hostLabel} ${row.scope}`, {
      id: "scope",
      header: "Scope",
      meta: { className: "w-26 max-xl:hidden" },
      cell: ({ row }) => <Scope row={row.original} namesHost={namesHost} />,
    }),
    helper.accessor("status", {
      header: "Status",
      meta: { className: "w-26 max-lg:hidden" },
      cell: ({ row }) => <Status row={row.original} />,
    }),
    helper.accessor("descWords", {
      id: "words",
      header: "Desc words",
      meta: { className: "w-26", isNumber: true },
      cell: ({ getValue }) => formatNumber(getValue()),
    }),
    helper.accessor((row) => row.stillListedBy[0]?.tokens ?? row.tokens, {
      id: "tokens",
      header: "Tokens",
      meta: { className: "w-20 max-lg:hidden", isNumber: true },
      cell: ({ row }) => <Tokens row={row.original} />,
    }),
    helper.accessor("bodyLines", {
      id: "lines",
      header: "Body lines",
      meta: { className: "w-24 max-xl:hidden", isNumber: true },
      cell: ({ getValue }) => formatNumber(getValue()),
    }),
    helper.accessor((row) => row.launches ?? undefined, {
      id: "usage",
      header: `Usage ${days}d`,
      sortUndefined: "last",
      sortDescFirst: true,
      meta: { className: "w-34 xl:w-49", isNumber: true },
      cell: ({ row: { original } }) => (
        <span className="flex items-center justify-end gap-2.5">
          {original.spark.length > 0 && <Sparkline weeks={original.spark} />}
          <span className="ml-auto min-w-7">
            <UsageCount count={original.windows[days]} days={days} />
          </span>
        </span>
      ),
    }),
    helper.accessor(weighNotes, {
      id: "findings",
      header: "Findings",
      meta: { className: "w-39" },
      cell: ({ row }) => <Findings row={row.original} />,
    }),
    helper.accessor((row) => row.verdict ?? undefined, {
      id: "verdict",
      header: "Verdict",
      sortUndefined: "last",
      meta: { className: "w-30 lg:w-36" },
      cell: ({ row }) => <Verdict row={row.original} />,
    }),
    helper.accessor("reason", {
      header: "Reason",
      enableSorting: false,
      meta: { className: "max-[1400px]:hidden" },
      cell: ({ getValue }) => (
        <span title={getValue() ?? undefined} className="text-muted">
          {getValue()}
        </span>
      ),
    }),
  ]);
}
