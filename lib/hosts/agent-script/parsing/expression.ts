import { LIMITS } from "@/lib/model/scanning/limits";
import { unquote } from "./strings";
import type { Tokens } from "./tokens";
import type { Expression } from "./tree";

export const TOO_DEEP = `This is nested deeper than the limit of ${LIMITS.nesting} levels, and was not read. Flatten it.`;

/** Not in the language, but written often enough to be read and reported by name. */
export const TEXT_MATCHERS = ["contains", "startswith", "endswith"];
const MISSING_OPERATORS = new Set([...TEXT_MATCHERS, "*", "/", "%"]);

const NOT_LEVEL = 2;
/** From the loosest to the tightest. */
const OPERATOR_LEVELS = [
  ["or"],
  ["and"],
  ["==", "!=", "<", "<=", ">", ">=", "is", ...TEXT_MATCHERS],
  ["+", "-"],
  ["*", "/", "%"],
];
const SIGNS = new Set(["-", "+", "*"]);
const KEYWORDS = new Set(["and", "or", "not", "is", "if", "else"]);

export function parseExpression(tokens: Tokens, depth: number = 0): Expression {
  const value = parseOperation(tokens, 0, depth);
  if (!tokens.take("if")) return value;
  const condition = parseOperation(tokens, 0, depth);
  tokens.expect("else");
  return finish(tokens, "operation", "if", value.start, [value, condition, parseExpression(tokens, depth + 1)]);
}

function parseOperation(tokens: Tokens, lowest: number, depth: number): Expression {
  let left = parseOperand(tokens, depth);
  for (let level = levelAt(tokens); level >= lowest; level = levelAt(tokens)) {
    const { text, start } = tokens.next();
    if (MISSING_OPERATORS.has(text)) {
      tokens.note(`Agent Script has no "${text}" operator. Work the value out in an action.`, start);
    }
    const operator = text === "is" && tokens.take("not") ? "is not" : text;
    left = finish(tokens, "operation", operator, left.start, [left, parseOperation(tokens, level + 1, depth)]);
  }
  return left;
}

function levelAt(tokens: Tokens): number {
  return OPERATOR_LEVELS.findIndex((operators) => operators.includes(tokens.current.text));
}

function parseOperand(tokens: Tokens, depth: number): Expression {
  if (depth > LIMITS.nesting) tokens.fail(TOO_DEEP);
  const { text, start } = tokens.current;
  if (tokens.take("not")) {
    return finish(tokens, "operation", text, start, [parseOperation(tokens, NOT_LEVEL, depth + 1)]);
  }
  if (SIGNS.has(text)) {
    tokens.next();
    return finish(tokens, "operation", text, start, [parseOperand(tokens, depth + 1)]);
  }
  return parseSuffixes(tokens, parseAtom(tokens, depth), depth);
}

function parseSuffixes(tokens: Tokens, atom: Expression, depth: number): Expression {
  let value = atom;
  for (;;) {
    if (tokens.take(".")) {
      value = finish(tokens, "member", parseMemberName(tokens), atom.start, [value]);
    } else if (tokens.take("[")) {
      const index = parseExpression(tokens, depth + 1);
      tokens.expect("]");
      value = finish(tokens, "index", "", atom.start, [value, index]);
    } else if (tokens.take("(")) {
      const values = parseItems(tokens, ")", () => parseArgument(tokens, depth + 1));
      value = finish(tokens, "call", "", atom.start, [value, ...values]);
    } else return value;
  }
}

function parseAtom(tokens: Tokens, depth: number): Expression {
  const { kind, text, start } = tokens.current;
  if (kind === "string") return finish(tokens, kind, unquote(tokens.next().text), start);
  if (kind === "number") return finish(tokens, kind, tokens.next().text, start);
  if (kind === "word" && !KEYWORDS.has(text)) return finish(tokens, "name", tokens.next().text, start);
  if (kind === "reference") {
    tokens.next();
    return finish(tokens, kind, tokens.take(".") ? `${text}.${parseMemberName(tokens)}` : text, start);
  }
  if (tokens.take("...")) return finish(tokens, "ellipsis", text, start);
  if (tokens.take("[")) {
    const items = parseItems(tokens, "]", () => [parseExpression(tokens, depth + 1)]);
    return finish(tokens, "list", "", start, items);
  }
  if (tokens.take("{")) {
    const pairs = parseItems(tokens, "}", () => parsePair(tokens, depth + 1));
    return finish(tokens, "dictionary", "", start, pairs);
  }
  if (tokens.take("(")) {
    const inner = parseExpression(tokens, depth + 1);
    tokens.expect(")");
    return { ...inner, start, end: tokens.taken };
  }
  tokens.expected("a value");
  return finish(tokens, "invalid", "", tokens.taken);
}

function parseMemberName(tokens: Tokens): string {
  if (tokens.current.kind === "word") return tokens.next().text;
  tokens.expected("a name");
  return "";
}

/** Up to and including `closer`. A comma may follow the last item. */
function parseItems(tokens: Tokens, closer: string, parseItem: () => Expression[]): Expression[] {
  const items: Expression[] = [];
  while (!tokens.at(closer) && !tokens.atEnd) {
    items.push(...parseItem());
    if (!tokens.take(",")) break;
  }
  tokens.expect(closer);
  return items;
}

function parsePair(tokens: Tokens, depth: number): Expression[] {
  const key = parseExpression(tokens, depth);
  tokens.expect(":");
  return [key, parseExpression(tokens, depth)];
}

function parseArgument(tokens: Tokens, depth: number): Expression[] {
  const first = parseExpression(tokens, depth);
  return [first.kind === "name" && tokens.take("=") ? parseExpression(tokens, depth) : first];
}

function finish(
  tokens: Tokens,
  kind: Expression["kind"],
  text: string,
  start: number,
  operands: Expression[] = [],
): Expression {
  return { kind, text, start, end: tokens.taken, operands };
}
