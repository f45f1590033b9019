import { clip } from "@/lib/model/base/text";
import { LIMITS } from "@/lib/model/scanning/limits";
import { parseExpression, TOO_DEEP } from "./expression";
import { blanksAt, lineEndAt } from "./lines";
import { parseProse } from "./prose";
import { unquote } from "./strings";
import type { Tokens } from "./tokens";
import type { EntryHead, Expression, Head, Node, SyntaxProblem, Word } from "./tree";

/** One line as it is being read. */
export interface Reading {
  tokens: Tokens;
  /** The width of its indentation. */
  width: number;
  /** How many statements before this one share the line. */
  depth: number;
  /** Takes the problems inside prose, of which there can be several. */
  report(problem: SyntaxProblem): void;
}

interface Parts {
  head: Head;
  value?: Expression | null;
  inline?: Node[];
}

const STATEMENTS = new Map<string, (reading: Reading) => Parts>([
  ["if", (reading) => parseConditional(reading, "if")],
  ["else", (reading) => parseConditional(reading, reading.tokens.take("if") ? "else if" : "else")],
  ["elif", parseMisspeltElseIf],
  ["elseif", parseMisspeltElseIf],
  ["set", parseSet],
  ["run", parseRun],
  ["with", parseWith],
  ["transition", parseTransition],
  ["available", parseGuard],
  ["collect", parseCollect],
]);

const CONSTANTS = new Set(["True", "False", "None"]);
const MODIFIERS = new Set(["mutable", "linked"]);
const IDENTIFIER = /^[A-Za-z_]\w*$/;
const YAML_FOLD = />[+-]?/y;

export function parseLine(reading: Reading): Node {
  const { tokens } = reading;
  const node = buildNode(tokens, tokens.current.start, parseParts(reading));
  if (!tokens.atEnd) tokens.expected("the end of the line");
  return node;
}

/** A line of prose that a shallower comment has cut off from its `|`. */
export function parseResumedProse(reading: Reading, start: number): Node {
  return buildNode(reading.tokens, start, { head: { kind: "prompt" }, value: takeProse(reading, "", start) });
}

function buildNode(tokens: Tokens, start: number, { head, value = null, inline = [] }: Parts): Node {
  const end = Math.max(start, tokens.taken);
  const node: Node = { start, end, indent: null, parent: null, children: inline, value, ...head };
  for (const child of inline) child.parent = node;
  return node;
}

function parseParts(reading: Reading): Parts {
  const { tokens } = reading;
  const { kind, text, end } = tokens.current;
  const isKey = tokens.text[end + blanksAt(tokens.text, end).length] === ":";
  const parseStatement = STATEMENTS.get(text);

  if (opensProse(tokens)) return { head: { kind: "prompt" }, value: takeProse(reading, "|") };
  if (text === "-") return parseItem(reading);
  // A keyword before a colon is a field's name, as in `available: boolean`.
  if (parseStatement && (!isKey || text === "else")) {
    tokens.next();
    return parseStatement(reading);
  }
  // The keyword `empty` fills a block that has nothing to say.
  const isEmptyMark = text === "empty" && /^\s*(#|$)/.test(tokens.text.slice(end, lineEndAt(tokens.text, end)));
  if (isKey || (kind === "word" && !CONSTANTS.has(text) && !isEmptyMark)) return parseEntry(reading);
  return { head: { kind: "value" }, value: parseExpression(tokens) };
}

function parseInline(reading: Reading): Node[] {
  if (reading.depth >= LIMITS.nesting) reading.tokens.fail(TOO_DEEP);
  return reading.tokens.atEnd ? [] : [parseLine({ ...reading, depth: reading.depth + 1 })];
}

function parseItem(reading: Reading): Parts {
  const { tokens } = reading;
  const dash = tokens.next();
  if (!tokens.atEnd && tokens.current.start === dash.end) tokens.note("Put a space after the dash.", dash.start);
  const follower = tokens.text[tokens.current.end];
  if (tokens.atEnd || follower === ":" || (tokens.at("-") && follower === " ") || opensProse(tokens)) {
    return { head: { kind: "item" }, inline: parseInline(reading) };
  }
  const value = parseExpression(tokens);
  return { head: { kind: "item" }, value, inline: parseClauses(reading).inline };
}

function parseConditional(reading: Reading, keyword: "if" | "else if" | "else"): Parts {
  const { tokens } = reading;
  const value = keyword === "else" ? null : parseCondition(tokens);
  tokens.expect(":");
  return { head: { kind: "conditional", keyword }, value, inline: parseInline(reading) };
}

function parseMisspeltElseIf(reading: Reading): Parts {
  reading.tokens.note('Agent Script spells this "else if".', reading.tokens.taken);
  return parseConditional(reading, "else if");
}

function parseCondition(tokens: Tokens): Expression {
  const condition = parseExpression(tokens);
  if (tokens.at("=")) tokens.fail("This comparison has a single =, which assigns. Compare with ==.");
  return condition;
}

function parseGuard({ tokens }: Reading): Parts {
  tokens.expect("when");
  return { head: { kind: "guard" }, value: parseCondition(tokens) };
}

function parseSet({ tokens }: Reading): Parts {
  const variable = parseExpression(tokens);
  tokens.expect("=");
  return { head: { kind: "set", variable }, value: parseExpression(tokens) };
}

function parseRun(reading: Reading): Parts {
  const value = parseExpression(reading.tokens);
  if (reading.tokens.at("to"))
    reading.tokens.fail('"run" takes an action, but is given a transition here. Write "transition to" on its own.');
  return { head: { kind: "run" }, value, inline: parseClauses(reading).inline };
}

function parseCollect({ tokens }: Reading): Parts {
  const value = parseExpression(tokens);
  tokens.take(":");
  return { head: { kind: "collect" }, value };
}

function parseTransition(reading: Reading): Parts {
  const { destination, inline } = parseClauses(reading);
  if (!destination) reading.tokens.expected('"to"');
  return { head: { kind: "transition" }, value: destination, inline };
}

function parseWith({ tokens }: Reading): Parts {
  const pairs: { name: string; value: Expression }[] = [];
  do {
    if (pairs.length > 0 && (tokens.at("to") || tokens.at("with")) && !isAssigned(tokens)) break;
    if (tokens.current.kind !== "word" && tokens.current.kind !== "string") tokens.expected("an input's name");
    const name = unquote(tokens.next().text);
    tokens.expect("=");
    pairs.push({ name, value: parseExpression(tokens) });
  } while (tokens.take(","));
  return { head: { kind: "with", pairs } };
}

function isAssigned({ text, current }: Tokens): boolean {
  return text[current.end + blanksAt(text, current.end).length] === "=";
}

/** `to …` and `with …` at the end of a line, in either order. */
function parseClauses(reading: Reading): { destination: Expression | null; inline: Node[] } {
  const { tokens } = reading;
  const inline: Node[] = [];
  let destination: Expression | null = null;
  for (;;) {
    const { start } = tokens.current;
    if (tokens.take("with")) inline.push(buildNode(tokens, start, parseWith(reading)));
    else if (!destination && tokens.take("to")) {
      destination = parseExpression(tokens);
      tokens.take(",");
    } else return { destination, inline };
  }
}

function parseEntry(reading: Reading): Parts {
  const { tokens } = reading;
  const key = parseName(tokens);
  const name = tokens.current.kind === "word" || tokens.current.kind === "number" ? parseName(tokens) : null;
  const head: EntryHead = {
    kind: "entry",
    key,
    name,
    modifiers: [],
    initial: null,
    destination: null,
    hasArrow: false,
  };

  if (!tokens.take(":")) {
    if (!tokens.atEnd && tokens.current.kind !== "string") {
      tokens.fail(`"${clip(key.text, 40)}" starts neither a statement nor a key. Prompt text needs a "|".`, key.start);
      return { head: { kind: "invalid" } };
    }
    tokens.note(`A colon is missing after "${clip((name ?? key).text, 40)}".`, tokens.taken);
  }
  if (tokens.atEnd) return { head };
  if (tokens.take("->")) return { head: { ...head, hasArrow: true }, inline: parseInline(reading) };
  if (opensProse(tokens)) return { head, value: takeProse(reading, "|") };
  if (tokens.at(">")) return { head, value: takeFoldedText(reading) };

  while (MODIFIERS.has(tokens.current.text)) head.modifiers.push(tokens.next().text);
  const value = parseExpression(tokens);
  if (tokens.take("=")) head.initial = parseExpression(tokens);
  const { destination, inline } = parseClauses(reading);
  return { head: { ...head, destination }, value, inline };
}

/** Reads on through `-` and `.`, so that a bad name is one name and one problem. */
function parseName(tokens: Tokens): Word {
  const { kind, text, start } = tokens.next();
  if (kind === "string") return { text: unquote(text), start, end: tokens.taken };
  while (tokens.current.start === tokens.taken && /^[\p{L}\p{N}_.-]/u.test(tokens.current.text)) tokens.next();
  const name = tokens.text.slice(start, tokens.taken);
  if (!IDENTIFIER.test(name)) {
    tokens.note(`"${clip(name, 40)}" cannot be a name. Use ASCII letters, digits and _, and no digit first.`, start);
  }
  return { text: name, start, end: tokens.taken };
}

function opensProse(tokens: Tokens): boolean {
  return tokens.current.text.startsWith("|");
}

function takeFoldedText(reading: Reading): Expression {
  const { tokens } = reading;
  tokens.note(`YAML's ">" does not exist in Agent Script. Open the text with "|".`);
  YAML_FOLD.lastIndex = tokens.current.start;
  return takeProse(reading, YAML_FOLD.exec(tokens.text)?.[0] ?? ">");
}

function takeProse({ tokens, width, report }: Reading, mark: string, start: number = tokens.current.start): Expression {
  const { prose, problems } = parseProse(tokens.text, start, mark, width);
  for (const problem of problems) report(problem);
  tokens.skipTo(prose.end);
  return prose;
}
