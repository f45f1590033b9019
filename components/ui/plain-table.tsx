import clsx from "clsx";
import type { ReactNode } from "react";

export interface PlainColumn<Row> {
  label: string;
  cell(row: Row): ReactNode;
  isNumber?: boolean;
  className?: string;
}

interface PlainTableProps<Row> {
  label: string;
  columns: readonly PlainColumn<Row>[];
  rows: readonly Row[];
  keyOf(row: Row): string | number;
}

export function PlainTable<Row>({ label, columns, rows, keyOf }: PlainTableProps<Row>): ReactNode {
  const classesOf = ({ isNumber, className }: PlainColumn<Row>): string =>
    clsx(
      "px-3 py-2 align-baseline first:pl-0 last:pr-0",
      isNumber ? "text-right tabular-nums" : "text-left",
      className,
    );
  return (
    <div className="max-sm:overflow-x-auto">
      <table aria-label={label} className="w-full text-[13px]">
        <thead>
          <tr className="border-b">
            {columns.map((column) => (
              <th
                key={column.label}
                scope="col"
                className={clsx(classesOf(column), "text-xs font-medium whitespace-nowrap text-muted")}
              >
                {column.label}
              </th>
            ))}
          </tr>
        </thead>
        <tbody className="divide-y">
          {rows.map((row) => (
            <tr key={keyOf(row)}>
              {columns.map((column) => (
                <td key={column.label} className={classesOf(column)}>
                  {column.cell(row)}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
