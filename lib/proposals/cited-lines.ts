import { unique } from "@/lib/model/base/collections";

const RANGE = String.raw`\d{1,7}(?:[-–]\d{1,7})?`;
const SEPARATOR = "(?:, and |, | and )";
const CITATION = new RegExp(String.raw`\blines? (${RANGE}(?:${SEPARATOR}${RANGE})*)(?![\d%])`, "gi");
/** A longer range points at a part of the file rather than at its lines. */
const LONGEST_RANGE = 50;

/** The lines that a reviewer's evidence points at: "Line 4", "lines 4, 9 and 12-14". */
export function citedLines(evidence: string): number[] {
  const ranges = [...evidence.matchAll(CITATION)].flatMap(([, list = ""]) => list.match(new RegExp(RANGE, "g")) ?? []);
  return unique(ranges.flatMap(linesIn));
}

function linesIn(range: string): number[] {
  const [first = 0, last = first] = range.split(/[-–]/).map(Number);
  const length = last < first || last - first >= LONGEST_RANGE ? 1 : last - first + 1;
  return Array.from({ length }, (_, index) => first + index);
}
