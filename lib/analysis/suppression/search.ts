// Compiling the patterns costs more than running them on a few megabytes. Together, the measures here cut it tenfold.

const TYPOGRAPHY = "—–→≥≤’“”";
const WIDE = /[\u0100-\uffff]/g;
const FIRST_SPARE_CODE = 0x80;
/** V8 first compiles a pattern to bytecode, slowly, unless its first subject is this long. */
const LONG_SUBJECT = "\0".repeat(1000);
const compiled = new WeakSet<RegExp>();

function narrow(text: string): string {
  return text.replace(WIDE, (char) => String.fromCharCode(FIRST_SPARE_CODE + TYPOGRAPHY.indexOf(char)));
}

/**
 * English text in lower case and one byte a character, at the same offsets. A pattern is compiled once for each
 * width of string that it meets, and far more slowly with the `i` flag.
 */
export function fold(text: string): string {
  return Buffer.from(narrow(text), "latin1").toString("latin1").toLowerCase();
}

/** A lower-case pattern for text that went through `fold`. */
export function foldedPattern(source: TemplateStringsArray, ...fragments: string[]): RegExp {
  return new RegExp(narrow(String.raw(source, ...fragments)), "g");
}

/** `from` counts for a global pattern only. */
export function search(pattern: RegExp, text: string, from = 0): RegExpExecArray | null {
  if (!compiled.has(pattern)) {
    compiled.add(pattern);
    pattern.test(LONG_SUBJECT);
  }
  pattern.lastIndex = from;
  return pattern.exec(text);
}

/** Every match of a global pattern. `matchAll` would copy the pattern for each text. */
export function searchAll(pattern: RegExp, text: string): RegExpExecArray[] {
  const matches: RegExpExecArray[] = [];
  for (let match = search(pattern, text); match; match = pattern.exec(text)) matches.push(match);
  return matches;
}
