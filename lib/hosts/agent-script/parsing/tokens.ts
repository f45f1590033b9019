import { clip } from "@/lib/model/base/text";
import { lineEndAt } from "./lines";
import type { SyntaxProblem, Word } from "./tree";

export interface Token extends Word {
  kind: "word" | "reference" | "number" | "string" | "symbol" | "end";
}

/** A template's `{{blank}}` is read as part of a word, so that the lines around it keep their shape. */
const WORD = String.raw`(?:[\p{L}\p{M}\p{N}_]|\{\{\w{1,80}\}\})+`;
const TIME = String.raw`T\d\d(?::\d\d){0,2}(?:\.\d+)?Z?`;
const DATE = String.raw`\d{4}-\d\d-\d\d(?:${TIME})?`;
const DECIMAL = String.raw`(?:\d+(?:\.\d+)?|\.\d+)(?:[eE][+-]?\d+)?`;

const PATTERNS: [Token["kind"], RegExp][] = [
  ["number", new RegExp(String.raw`(?:${DATE}|${DECIMAL})(?!\w)`, "y")],
  ["word", new RegExp(WORD, "uy")],
  ["reference", new RegExp(`@${WORD}`, "uy")],
  ["symbol", /\.\.\.|->|===?|!==?|<=|>=|&&|\|\||./suy],
];

const OPENERS = new Set(["(", "[", "{"]);
const CLOSERS = new Set([")", "]", "}"]);

/** What to write instead of a symbol from another language. */
const ADVICE = new Map([
  ["'", "Strings take double quotes."],
  ["“", "Strings take straight double quotes."],
  ["===", "Compare with ==."],
  ["!==", "Compare with !=."],
  ["&&", "Write and."],
  ["||", "Write or."],
  ["!", "Write not."],
]);

/**
 * The tokens of one statement, which ends with its line unless a bracket is open.
 * After `fail` there are no more, so every parser unwinds with the part that it has read.
 */
export class Tokens {
  current: Token;
  /** The end of the last token that was taken. */
  taken: number;
  /** The first thing that was wrong. */
  problem: SyntaxProblem | null = null;
  /** The token that could not be read. */
  stoppedAt: Token | null = null;
  readonly comments: Word[] = [];
  private readonly open: Word[] = [];

  /** With `limit`, the tokens run over line ends up to that offset. */
  constructor(
    readonly text: string,
    start: number,
    private readonly limit: number | null = null,
  ) {
    this.current = this.scan(start);
    this.taken = this.current.start;
  }

  get atEnd(): boolean {
    return this.current.kind === "end";
  }

  at(text: string): boolean {
    return this.current.text === text;
  }

  next(): Token {
    const token = this.current;
    if (token.kind === "end") return token;
    if (OPENERS.has(token.text)) this.open.push(token);
    if (CLOSERS.has(token.text)) this.open.pop();
    if (token.kind !== "string" && token.text.includes("{{")) {
      this.note(`${clip(token.text, 40)} is a template's placeholder. Fill it in.`, token.start);
    }
    this.skipTo(token.end);
    return token;
  }

  /** Passes over text that was read by other means. */
  skipTo(offset: number): void {
    this.taken = offset;
    this.current = this.scan(offset);
  }

  take(text: string): boolean {
    const found = this.at(text);
    if (found) this.next();
    return found;
  }

  expect(text: string): void {
    if (!this.take(text)) this.expected(`"${text}"`);
  }

  expected(what: string): void {
    const opener = this.open.at(-1);
    const { text, start } = this.current;
    if (this.stoppedAt) return;
    if (opener && (this.atEnd || this.text.slice(this.taken, start).includes("\n"))) {
      this.fail(`This "${opener.text}" is not closed, or a comma is missing inside it.`, opener.start);
    } else if (this.atEnd) {
      this.fail(`The line ends where ${what} should follow.`, this.taken);
    } else {
      this.fail(`Expected ${what}, but found ${describe(text)}. ${ADVICE.get(text) ?? ""}`.trim());
    }
  }

  /** Records a problem after which reading can go on. */
  note(message: string, start: number = this.current.start): void {
    this.problem ??= { start, message };
  }

  fail(message: string, start: number = this.current.start): void {
    this.note(message, start);
    this.stoppedAt ??= this.current;
    this.current = endAt(this.taken);
  }

  private scan(from: number): Token {
    const start = this.skipSpace(from);
    if (start >= (this.limit ?? this.text.length) || this.text[start] === "\n") return endAt(start);
    if (this.text[start] === '"') return this.scanString(start);
    for (const [kind, pattern] of PATTERNS) {
      pattern.lastIndex = start;
      const text = pattern.exec(this.text)?.[0];
      if (text) return { kind, text, start, end: start + text.length };
    }
    return endAt(start);
  }

  private skipSpace(from: number): number {
    const { text } = this;
    const crossesLines = this.limit !== null || this.open.length > 0;
    let at = from;
    while (at < (this.limit ?? text.length)) {
      const character = text[at];
      if (character === " " || character === "\t" || character === "\r") at++;
      else if (character === "\n" && crossesLines) at++;
      else if (text.startsWith("\\\n", at)) at += 2;
      else if (character === "#" && this.limit === null) {
        const comment = commentAt(text, at);
        this.comments.push(comment);
        at = comment.end;
      } else break;
    }
    return at;
  }

  private scanString(start: number): Token {
    const { text } = this;
    let end = start + 1;
    while (end < text.length && text[end] !== '"' && text[end] !== "\n") {
      end += text[end] === "\\" && end + 1 < text.length && text[end + 1] !== "\n" ? 2 : 1;
    }
    if (text[end] === '"') end++;
    else this.note('This string is not closed. End it with " on the same line.', start);
    return { kind: "string", text: text.slice(start, end), start, end };
  }
}

export function commentAt(text: string, start: number): Word {
  const end = lineEndAt(text, start);
  return { text: text.slice(start + 1, end).trim(), start, end };
}

function endAt(offset: number): Token {
  return { kind: "end", text: "", start: offset, end: offset };
}

function describe(text: string): string {
  if (text.startsWith('"')) return `the string ${clip(text, 40)}`;
  if (!/^[\p{C}\p{Z}]$/u.test(text)) return `"${clip(text, 40)}"`;
  const code = (text.codePointAt(0) ?? 0).toString(16).toUpperCase().padStart(4, "0");
  return `the invisible character U+${code}`;
}
