// smol-toml gives values without their places. This finds the places, in text that it has already accepted.

/** A `[header]`, or a key with its value. */
export interface Statement {
  /** From the top of the file. */
  path: string[];
  start: number;
  keyEnd: number;
  /** Null for a header. */
  valueStart: number | null;
  end: number;
  /** It stands between the braces of an inline table. */
  isInline: boolean;
}

const BLANK = /(?:[\s,]|#.*)*/y;
const KEY_PART = /[ \t]*(?:([\w-]+)|'([^']*)'|("(?:[^"\\]|\\.)*"))[ \t]*(\.?)/y;
const OPENING = /\[\[?/y;
const CLOSING = /\]\]?/y;
const EQUALS = /=[ \t]*/y;
const STRING = /"""(?:[^"\\]+|\\[\s\S]|"(?!""))*"{3,5}|'''[\s\S]*?'{3,5}|"(?:[^"\\]+|\\.)*"|'[^']*'/y;
const BARE_VALUE = /[^\s,\]}#]+(?: \d[^\s,\]}#]*)?/y;

/** In the order of the text. What a list holds is left out. `readQuoted` undoes the escapes of a quoted key. */
export function listStatements(text: string, readQuoted: (quoted: string) => string): Statement[] {
  const statements: Statement[] = [];
  let at = 0;

  function take(pattern: RegExp): RegExpExecArray | null {
    pattern.lastIndex = at;
    const match = pattern.exec(text);
    if (match) at = pattern.lastIndex;
    return match;
  }

  function hasMoreBefore(closing: string | undefined): boolean {
    take(BLANK);
    return at < text.length && text[at] !== closing;
  }

  function readKey(): string[] {
    const [, bare, literal, quoted = '""', dot] = take(KEY_PART) ?? [];
    return [bare ?? literal ?? readQuoted(quoted), ...(dot ? readKey() : [])];
  }

  function readPair(table: string[] | null, isInline: boolean): void {
    const start = at;
    const path = [...(table ?? []), ...readKey()];
    const keyEnd = start + text.slice(start, at).trimEnd().length;
    take(EQUALS);
    const statement = { path, start, keyEnd, valueStart: at, end: at, isInline };
    if (table) statements.push(statement);
    passValue(table && path);
    statement.end = at;
  }

  function passValue(path: string[] | null): void {
    if (take(STRING)) return;
    const opening = text[at];
    if (opening !== "{" && opening !== "[" && take(BARE_VALUE)) return;
    at++;
    if (opening === "{") while (hasMoreBefore("}")) readPair(path, true);
    else while (hasMoreBefore("]")) passValue(null);
    at++;
  }

  let table: string[] = [];
  while (hasMoreBefore(undefined)) {
    const start = at;
    if (take(OPENING)) {
      table = readKey();
      take(CLOSING);
      statements.push({ path: table, start, keyEnd: at, valueStart: null, end: at, isInline: false });
    } else readPair(table, false);
  }
  return statements;
}

export function startsWith(path: readonly (string | number)[], prefix: readonly (string | number)[]): boolean {
  return prefix.every((key, index) => path[index] === key);
}
