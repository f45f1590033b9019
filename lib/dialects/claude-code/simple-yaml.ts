import type { YamlPair } from "./bounded-yaml";

const KEY = /^[A-Za-z][\w-]{0,99}(?=: )/;
const KEYWORD = /^(true|false|null)$/i;
const OPENS_WITH_A_WORD = /^[A-Za-z\u3040-\ud7a3]/;
/** What ends plain text early, or is not kept as it is. */
const ENDS_PLAIN_TEXT = /: | #|[: ]$|[^ -~\u00a1-\ufefe\uff00-\ufffd]/;
const QUOTED_TEXT = /^"[ !#-[\]-~\u00a1-\ufefe\uff00-\ufffd]*"$/;
const QUOTED_WORDS = /^\["[\w-]+"(, ?"[\w-]+"){0,99}\]$/;
const SMALL_NUMBER = /^[1-9]\d{0,8}$/;

/**
 * Reads frontmatter that has only plain one-line entries, as most does, many times faster than a full parser.
 * Null for anything else.
 */
export function simplePairsOf(source: string): YamlPair[] | null {
  const pairs: YamlPair[] = [];
  let start = 0;
  for (const line of source.split("\n")) {
    if (line !== "") {
      const key = KEY.exec(line)?.[0];
      const value = key === undefined || KEYWORD.test(key) ? undefined : simpleValueOf(line.slice(key.length + 2));
      if (key === undefined || value === undefined) return null;
      pairs.push({ key, value, start, end: start + line.length });
    }
    start += line.length + 1;
  }
  return pairs;
}

function simpleValueOf(raw: string): unknown {
  if (raw === "true" || raw === "false" || SMALL_NUMBER.test(raw)) return JSON.parse(raw);
  if (QUOTED_TEXT.test(raw) || QUOTED_WORDS.test(raw)) return JSON.parse(raw);
  return OPENS_WITH_A_WORD.test(raw) && !ENDS_PLAIN_TEXT.test(raw) && !KEYWORD.test(raw) ? raw : undefined;
}
