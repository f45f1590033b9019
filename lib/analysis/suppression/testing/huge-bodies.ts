const MEGABYTE = 1_000_000;

function filledWith(unit: string): string {
  return unit.repeat(Math.ceil(MEGABYTE / Buffer.byteLength(unit)));
}

/** Each is a megabyte that would take minutes if some step were quadratic. */
export const HUGE_BODIES: [string, string][] = [
  ["spaces", `Skip nits.${filledWith(" ")}x`],
  ["stars", `Skip nits. ${filledWith("*")}`],
  ["open emphasis", `Skip nits. ${filledWith("_a **b ")}`],
  ["digits", `Skip nits. Confidence > ${filledWith("1")}`],
  ["quotes and brackets", `Skip nits. ${filledWith("“(「")}`],
  ["half orders", `Skip nits. ${filledWith("do not only the ")}`],
  ["table cells", `| Skip nits ${filledWith("| x ")}`],
  ["Japanese", `些細な点は無視する。${filledWith("指摘は最大")}`],
  ["Chinese", `跳过格式问题。${filledWith("只有在不")}`],
  ["one wrapped sentence", `Skip nits and\n${filledWith("some more words that only carry on and on,\n")}`],
];
