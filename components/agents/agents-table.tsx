import type { ReactTable } from "@tanstack/react-table";
import { useWindowVirtualizer } from "@tanstack/react-virtual";
import clsx from "clsx";
import { ArrowDown, ArrowUp } from "lucide-react";
import { useRouter } from "next/navigation";
import { type ReactNode, useState, useSyncExternalStore } from "react";
import { useKeys } from "@/components/keys/use-keys";
import type { features } from "./columns";
import type { ShownRow } from "./shown-rows";

const ROW_HEIGHT = 37;
/** About where the rows start on the page. The overscan makes up the difference. */
const ROWS_TOP = 240;
const OVERSCAN = 30;
const FIRST_ROWS = 50;

const subscribeToNothing = (): (() => void) => () => undefined;

export function AgentsTable({ table }: { table: ReactTable<typeof features, ShownRow> }): ReactNode {
  const router = useRouter();
  const { rows } = table.getRowModel();
  const [currentId, setCurrentId] = useState<string | null>(null);
  // The server cannot know how far a reloaded page is scrolled, so both sides begin with the first rows.
  const isHydrated = useSyncExternalStore(
    subscribeToNothing,
    () => true,
    () => false,
  );
  const virtualizer = useWindowVirtualizer({
    enabled: isHydrated,
    count: rows.length,
    estimateSize: () => ROW_HEIGHT,
    overscan: OVERSCAN,
    scrollMargin: ROWS_TOP,
    scrollPaddingStart: 3 * ROW_HEIGHT,
    scrollPaddingEnd: 3 * ROW_HEIGHT,
    initialRect: { width: 0, height: 900 },
  });
  const shown = virtualizer.getVirtualItems();
  const [first, last] = [shown[0]?.index ?? 0, shown.at(-1)?.index ?? Math.min(rows.length, FIRST_ROWS) - 1];

  const index = rows.findIndex(({ id }) => id === currentId);
  function move(step: number): void {
    const to = Math.min(Math.max(index + step, 0), rows.length - 1);
    setCurrentId(rows[to]?.id ?? null);
    virtualizer.scrollToIndex(to);
    if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
  }
  const open = (screen: string): (() => void) | false => index !== -1 && (() => router.push(`/${screen}/${currentId}`));
  useKeys({ nextRow: () => move(1), previousRow: () => move(-1), openRow: open("agents"), reviewRow: open("review") });

  return (
    <table
      aria-label="Agents"
      aria-rowcount={rows.length + 1}
      className="panel w-full min-w-180 table-fixed border-separate border-spacing-0 text-[13px]"
    >
      <thead>
        <tr>
          {table.getLeafHeaders().map((header) => {
            const { column } = header;
            const direction = column.getIsSorted();
            const Arrow = direction === "asc" ? ArrowUp : ArrowDown;
            const { className, isNumber } = column.columnDef.meta ?? {};
            return (
              <th
                key={header.id}
                scope="col"
                aria-sort={direction ? (direction === "asc" ? "ascending" : "descending") : undefined}
                className={clsx(
                  "md:sticky top-[89px] z-10 h-9 bg-surface px-3 text-xs font-medium whitespace-nowrap text-muted first:rounded-tl-lg last:rounded-tr-lg xl:top-[49px]",
                  isNumber ? "text-right" : "text-left",
                  className,
                )}
              >
                {column.getCanSort() ? (
                  <button
                    type="button"
                    onClick={column.getToggleSortingHandler()}
                    className={clsx("inline-flex items-center gap-1 hover:text-ink", direction && "text-ink")}
                  >
                    <table.FlexRender header={header} />
                    {direction && <Arrow size={12} />}
                  </button>
                ) : (
                  <table.FlexRender header={header} />
                )}
              </th>
            );
          })}
        </tr>
      </thead>
      <tbody>
        <Spacer rows={first} />
        {rows.slice(first, last + 1).map((row, offset) => (
          <tr
            key={row.id}
            aria-rowindex={first + offset + 2}
            aria-current={row.id === currentId}
            className={row.id === currentId ? "bg-accent-soft" : "hover:bg-page"}
          >
            {row.getAllCells().map((cell) => {
              const { className, isNumber } = cell.column.columnDef.meta ?? {};
              return (
                <td
                  key={cell.id}
                  style={{ height: ROW_HEIGHT }}
                  className={clsx("truncate border-t px-3", isNumber && "text-right tabular-nums", className)}
                >
                  <table.FlexRender cell={cell} />
                </td>
              );
            })}
          </tr>
        ))}
        <Spacer rows={rows.length - 1 - last} />
      </tbody>
    </table>
  );
}

/** Holds the place of rows that are out of sight. */
function Spacer({ rows }: { rows: number }): ReactNode {
  return rows > 0 ? <tr style={{ height: rows * ROW_HEIGHT }} /> : null;
}
