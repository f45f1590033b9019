import { CONTEXT_LENGTH, classifyLine, findHeading, findLeadIn, wrapsInto } from "@/lib/documents/markdown-lines";
import { introducesLaunches, type Sentence } from "./wording";

/** How far around a name its sentence is read, which keeps a huge line linear. */
const BEFORE = 240;
const AFTER = 60;
const WRAPPED = 80;
const SENTENCE_END = /(?<!\be\.g|\bi\.e|\d)[.!?]\**\s+(?=[A-Z*])|。|\\n/;

/** The sentence around columns `start` to `end`, with its beginning on the line above if it was wrapped. */
export function readSentence(lines: readonly string[], index: number, start: number, end: number): Sentence {
  const [above, line = ""] = [lines[index - 1], lines[index]];
  const own = line.slice(Math.max(0, start - BEFORE), start);
  const isWrapped = start < WRAPPED && wrapsInto(above, line);
  const before = isWrapped ? `${above?.slice(-WRAPPED)} ${own.trimStart()}` : own;
  return { before: before.split(SENTENCE_END).at(-1) ?? "", after: line.slice(end, end + AFTER) };
}

/** Whether an item, a row or a heading stands under words that order its launch. */
export function standsUnderOrder(lines: readonly string[], index: number): boolean {
  const read = (at: number | undefined): string => lines[at ?? -1]?.slice(0, CONTEXT_LENGTH) ?? "";
  const shape = classifyLine(read(index));
  if (shape === "prose" && !read(index).startsWith("**")) return false;
  if (shape === "heading")
    return [1, 2].some((below) => introducesLaunches(read(index + below))) || isOrderAbove(index);

  const leadIn = findLeadIn(lines, index);
  if (introducesLaunches(read(leadIn))) return true;
  return shape === "row" ? isOrderAbove(leadIn ?? index) : isOrderAbove(index);

  /** In the section's heading, or in the paragraph that opens it. */
  function isOrderAbove(from: number): boolean {
    const heading = findHeading(lines, from);
    if (heading === undefined) return false;
    const opening = [1, 2, 3].map((below) => heading + below).filter((at) => at < from);
    return [heading, ...opening.filter((at) => classifyLine(read(at)) === "prose")].map(read).some(introducesLaunches);
  }
}
