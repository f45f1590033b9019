import type { YamlPair } from "./bounded-yaml";

const KEY = /^[A-Za-z][\w-]{0,99}(?=:[ \n])/;
const KEYWORD = /^(true|false|null)$/i;
const UNUSUAL_CHARACTER = /[^\n -~\u00a1-\u2027\u202a-\ufefe\uff00-\ufffd]/;
const OPENS_WITH_A_WORD = /^[A-Za-z\u3040-\ud7a3]/;
const ENDS_PLAIN_TEXT = /: | #|[: ]$|\n/;
const QUOTED_TEXT = /^"(?:[^"\\\n]|\\["\\nt])*"$/;
/** YAML takes the second colon for the end of another key. */
const TEXT_WITH_COLON = /^[A-Za-z][\w-]*: [A-Za-z][^#\n]*?: /;
const BEFORE_ENTRY = /\n(?=[^ \n])/;
const SMALL_NUMBER = /^[1-9]\d{0,8}$/;
const LIST_ITEM = /^("[\w:-]+"|[A-Za-z][\w-]*)$/;
const LITERAL_BLOCK = /^ \|(-?)\n {2}(?=\S)/;

/**
 * Reads the few forms that nearly all frontmatter keeps to, many times faster than a full parser.
 * Null for anything else.
 */
export function simplePairsOf(source: string): YamlPair[] | null {
  if (!source.endsWith("\n") || UNUSUAL_CHARACTER.test(source)) return null;
  const pairs: YamlPair[] = [];
  let start = 0;
  for (const entry of source.slice(0, -1).split(BEFORE_ENTRY)) {
    const key = KEY.exec(entry)?.[0];
    const value = key === undefined || KEYWORD.test(key) ? undefined : entryValueOf(entry.slice(key.length + 1));
    if (key === undefined || value === undefined) return null;
    pairs.push({ key, value, start, end: start + entry.length });
    start += entry.length + 1;
  }
  return pairs;
}

/** Where the commonest fault stands, unquoted text that holds a colon, if it is certainly the first. Else null. */
export function colonInTextAt(source: string): number | null {
  if (UNUSUAL_CHARACTER.test(source)) return null;
  let start = 0;
  for (const entry of source.split(BEFORE_ENTRY)) {
    if (TEXT_WITH_COLON.test(entry)) return start + entry.indexOf(": ") + 2;
    if (!simplePairsOf(`${entry}\n`)) return null;
    start += entry.length + 1;
  }
  return null;
}

function entryValueOf(afterColon: string): unknown {
  if (afterColon.startsWith("\n  - ")) return listOf(afterColon.split("\n  - ").slice(1));
  if (afterColon.startsWith(" [") && afterColon.endsWith("]")) return listOf(afterColon.slice(2, -1).split(/, ?/));
  if (afterColon.startsWith(" |")) return literalOf(afterColon);
  return afterColon.startsWith(" ") ? scalarOf(afterColon.slice(1)) : undefined;
}

function scalarOf(raw: string): unknown {
  if (raw === "true" || raw === "false" || SMALL_NUMBER.test(raw) || QUOTED_TEXT.test(raw)) return JSON.parse(raw);
  return OPENS_WITH_A_WORD.test(raw) && !ENDS_PLAIN_TEXT.test(raw) && !KEYWORD.test(raw) ? raw : undefined;
}

function listOf(items: readonly string[]): unknown[] | undefined {
  return items.every((item) => LIST_ITEM.test(item) && !KEYWORD.test(item)) ? items.map(scalarOf) : undefined;
}

function literalOf(afterColon: string): string | undefined {
  const [opening, chomping] = LITERAL_BLOCK.exec(afterColon) ?? [];
  const isEven = !/\n [^ ]|\n +(\n|$)|\n$/.test(afterColon);
  if (opening === undefined || !isEven) return undefined;
  return afterColon.slice(opening.length).replaceAll("\n  ", "\n") + (chomping === "-" ? "" : "\n");
}
