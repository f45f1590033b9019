import { parseExpression } from "./expression";
import { blanksAt, lineEndAt, measureIndent } from "./lines";
import { Tokens } from "./tokens";
import type { Expression, SyntaxProblem } from "./tree";

const INSERTION = /(?<!\\)\{!/g;

/** Prompt text: the rest of the line after `mark`, and the following lines that are deeper than `width`. */
export function parseProse(
  text: string,
  start: number,
  mark: string,
  width: number,
): { prose: Expression; problems: SyntaxProblem[] } {
  const end = endOfProse(text, start, width);
  const operands: Expression[] = [];
  const problems: SyntaxProblem[] = [];
  let readUpTo = start;

  for (const { index } of text.slice(start, end).matchAll(INSERTION)) {
    const opening = start + index;
    if (opening < readUpTo) continue;
    const tokens = new Tokens(text, opening + "{!".length, end);
    operands.push(parseExpression(tokens));
    if (!tokens.at("}")) tokens.fail('This "{!" is not closed. Put "}" right after its expression.', opening);
    if (tokens.problem) problems.push(tokens.problem);
    readUpTo = (tokens.stoppedAt ?? tokens.current).end;
  }
  return { prose: { kind: "prose", text: mark, start, end, operands }, problems };
}

function endOfProse(text: string, start: number, width: number): number {
  let end = lineEndAt(text, start);
  for (let lineStart = end + 1; lineStart < text.length; ) {
    const indent = blanksAt(text, lineStart);
    const lineEnd = lineEndAt(text, lineStart);
    if (lineStart + indent.length < lineEnd) {
      if (measureIndent(indent) <= width) break;
      end = lineEnd;
    }
    lineStart = lineEnd + 1;
  }
  return end;
}
