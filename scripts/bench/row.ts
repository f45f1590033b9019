/** One measurement. A row without a `bar` is there for comparison. */
export interface Row {
  what: string;
  milliseconds: number;
  /** How many times as long it took as something else, such as "an empty Node process". */
  ratio?: { times: number; of: string };
  peakMegabytes?: number;
  /** The most that each figure may be. */
  bar?: { milliseconds?: number; times?: number; peakMegabytes?: number };
}

export function holds({ milliseconds, ratio, peakMegabytes, bar }: Row): boolean {
  const within = (figure = 0, most = Number.POSITIVE_INFINITY): boolean => figure <= most;
  return (
    within(milliseconds, bar?.milliseconds) &&
    within(ratio?.times, bar?.times) &&
    within(peakMegabytes, bar?.peakMegabytes)
  );
}

/** As Markdown, ready for docs/performance.md. */
export function formatTable(rows: readonly Row[]): string {
  const heads = ["What", "Time", "Ratio", "Peak memory", "Bar"];
  const cells = rows.map(formatCells);
  const widths = heads.map((head, column) => Math.max(head.length, ...cells.map((row) => row[column]?.length ?? 0)));
  return [heads, widths.map((width) => "-".repeat(width)), ...cells]
    .map((row) => `| ${row.map((cell, column) => cell.padEnd(widths[column] ?? 0)).join(" | ")} |`)
    .join("\n");
}

function formatCells(row: Row): string[] {
  const { what, milliseconds, ratio, peakMegabytes, bar } = row;
  const limits = [
    bar?.milliseconds && duration(bar.milliseconds),
    bar?.times && `${bar.times}×`,
    bar?.peakMegabytes && `${bar.peakMegabytes} MB`,
    !holds(row) && "MISSED",
  ];
  return [
    what,
    duration(milliseconds),
    ratio ? `${ratio.times.toFixed(ratio.times < 1 ? 2 : 1)}× ${ratio.of}` : "",
    peakMegabytes ? `${Math.round(peakMegabytes)} MB` : "",
    limits.filter(Boolean).join(", "),
  ];
}

function duration(milliseconds: number): string {
  return milliseconds < 1000 ? `${Math.round(milliseconds)} ms` : `${(milliseconds / 1000).toFixed(1)} s`;
}
