import { type MarkdownBlock, type MarkdownLine, mapHeadings, readLines } from "@/lib/documents/markdown";
import type { Emphasis, Procedure } from "@/lib/model/agents/signals";
import { groupBy, unique } from "@/lib/model/base/collections";
import { anyOf } from "./patterns";

/** A short list is how anyone writes; these lengths are where it starts to read as a script. */
const MIN_LIST_STEPS = 8;
const MIN_NAMED_STEPS = 5;
const MIN_EMPHASIS_LINES = 3;

const LIST_ITEM = /^(\d{1,3})[.)]\s/;
const DECORATION = /^[\s#*_>-]{0,12}/;
const NAMED_STEP = anyOf(
  /^(?:step|phase|stage|ステップ|フェーズ|手順|步骤|步驟|阶段|단계) ?\d{1,3}(?!\.?\d)/,
  /^第 ?\d{1,3} ?(?:步|阶段|段階)/,
  /^\d{1,3} ?단계/,
);

/** Long numbered lists, and runs of "Step N" or "Phase N". */
export function findProcedures(body: string): Procedure[] {
  const lines = readLines(body).filter(({ fence, text }) => !fence && text.trim() !== "");
  return [
    ...numberedLists(lines).filter(({ steps }) => steps >= MIN_LIST_STEPS),
    ...namedSteps(lines, mapHeadings(body)).filter(({ steps }) => steps >= MIN_NAMED_STEPS),
  ].sort((a, b) => a.line - b.line);
}

function numberedLists(lines: readonly MarkdownLine[]): Procedure[] {
  const lists: Procedure[] = [];
  let open: Procedure | null = null;
  let indent = 0;
  let previous = 0;
  for (const each of lines) {
    const text = each.text.trimStart();
    const depth = each.text.length - text.length;
    const number = Number(LIST_ITEM.exec(text)?.[1] ?? Number.NaN);
    if (open && depth > indent) {
      open.endLine = each.line;
    } else if (Number.isNaN(number)) {
      if (!/^[-*] /.test(text)) open = null;
    } else {
      // Markdown lets every item be numbered 1.
      if (open === null || number < previous) {
        open = { line: each.line, endLine: each.line, steps: 0 };
        lists.push(open);
      }
      open.steps++;
      open.endLine = each.line;
      indent = depth;
      previous = number;
    }
  }
  return lists;
}

function namedSteps(lines: readonly MarkdownLine[], headings: ReadonlyMap<number, MarkdownBlock>): Procedure[] {
  const steps = lines.flatMap((each) => {
    const label = NAMED_STEP.exec(each.text.replace(DECORATION, ""))?.[0];
    if (label === undefined) return [];
    // "Step 2" inside "Phase 1" belongs to a run of its own.
    const series = `${headings.get(each.line)?.level} ${label.replace(/[\d ]/g, "").toLowerCase()}`;
    return [{ line: each.line, series, number: Number(label.replace(/\D/g, "")) }];
  });

  const runs: Procedure[] = [];
  for (const series of groupBy(steps, (step) => step.series).values()) {
    series.forEach(({ line, number }, index) => {
      const run = runs.at(-1);
      if (run && series[index - 1]?.number === number - 1) {
        run.steps++;
        run.endLine = line;
      } else {
        runs.push({ line, endLine: line, steps: 1 });
      }
    });
  }
  return runs;
}

const SHOUTED =
  /\b(?:CRITICAL|IMPORTANT|MANDATORY|REQUIRED|ESSENTIAL|FORBIDDEN|PROHIBITED|STRICTLY|ABSOLUTELY|NON-NEGOTIABLE|WARNING|REMEMBER|DO NOT)\b/;
const STRESSED_CJK = /絶対に|必ず|厳守|厳禁|务必|严禁|切记|반드시|절대/;
const EMPHASIS = new RegExp(`${SHOUTED.source}|${STRESSED_CJK.source}`, "g");
const SEVERITY_SCALE = /\b(?:HIGH|MEDIUM|LOW|MAJOR|MINOR|INFO|SUGGESTION)\b/;
const SEVERITIES = new Set(["CRITICAL", "IMPORTANT", "WARNING"]);

/** Words of emphasis that the body repeats, the most used first. */
export function findEmphasis(body: string): Emphasis[] {
  // Where findings are graded, CRITICAL is a grade unless it opens an order: "CRITICAL: never push".
  const hasScale = SEVERITY_SCALE.test(body);
  const hits = readLines(body).flatMap(({ line, text, fence }) => {
    if (fence) return [];
    const isGrade = (word: string): boolean => hasScale && SEVERITIES.has(word) && !opensOrder(text, word);
    return unique(text.match(EMPHASIS) ?? []).flatMap((word) => (isGrade(word) ? [] : [{ word, line }]));
  });
  return [...groupBy(hits, ({ word }) => word)]
    .map(([word, found]) => ({ word, lines: found.map(({ line }) => line) }))
    .filter(({ lines }) => lines.length >= MIN_EMPHASIS_LINES)
    .sort((a, b) => b.lines.length - a.lines.length);
}

function opensOrder(text: string, word: string): boolean {
  const isListItem = /^\s*[-*] /.test(text);
  return !isListItem && text.replace(DECORATION, "").replaceAll("*", "").startsWith(`${word}:`);
}
