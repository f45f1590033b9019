import { diffArrays } from "diff";
import { EMPHASIS } from "./blocks";

interface Token {
  /** The space before it, with any line break and the next line's indentation. */
  gap: string;
  word: string;
  /** One object for each emphasised stretch. */
  emphasis?: { mark: string };
}

const TOKEN = /((?:\n[ \t>]*|\s)*)([A-Za-z0-9'’]+|[\uac00-\ud7af]+|\S|$)/gu;
/** Past this many changed words, comparing takes too long and the layout is given up. */
const MOST_EDITS = 600;

function tokensOf(text: string, emphasis?: Token["emphasis"]): Token[] {
  return [...text.matchAll(TOKEN)].map(([, gap = "", word = ""]) => ({ gap, word, emphasis }));
}

function tokensOfMarkdown(source: string): Token[] {
  const stretches: Token[][] = [];
  let at = 0;
  for (const { 0: whole, 1: mark = "", 2: inner = "", index } of source.matchAll(EMPHASIS)) {
    stretches.push(tokensOf(source.slice(at, index)), tokensOf(inner, { mark }));
    at = index + whole.length;
  }
  return withoutBlanks([...stretches.flat(), ...tokensOf(source.slice(at))]);
}

/** Space at the end of a stretch belongs to the next word. */
function withoutBlanks(tokens: Token[]): Token[] {
  let gap = "";
  return tokens.flatMap((token) => {
    gap += token.gap;
    if (token.word === "") return [];
    const merged = { ...token, gap };
    gap = "";
    return merged;
  });
}

function render(tokens: Token[]): string {
  const written = tokens.map(({ gap, word, emphasis }, index) => {
    const opens = emphasis && emphasis !== tokens[index - 1]?.emphasis;
    const closes = emphasis && emphasis !== tokens[index + 1]?.emphasis;
    return `${gap}${opens ? emphasis.mark : ""}${word}${closes ? emphasis.mark : ""}`;
  });
  return written.join("");
}

/** `text`, with the emphasis and line breaks of `source` carried over to the words that stay or take their place. */
export function respell(source: string, text: string): string {
  const before = tokensOfMarkdown(source);
  const after = withoutBlanks(tokensOf(text));
  const changes = diffArrays(before, after, { comparator: (a, b) => a.word === b.word, maxEditLength: MOST_EDITS });
  if (!changes) return text;

  const result: Token[] = [];
  let read = 0;
  let replaced: Token[] = [];
  for (const { added, removed, count } of changes) {
    const old = added ? replaced : before.slice(read, read + count);
    if (!added) read += count;
    replaced = removed ? old : [];
    if (removed) continue;
    const shared = result.at(-1)?.emphasis;
    const around = result.length === 0 || shared === before[read]?.emphasis ? before[read]?.emphasis : undefined;
    for (const [index, { gap, word }] of after.slice(result.length, result.length + count).entries()) {
      const emphasis = added ? (old[0] ?? { emphasis: around }).emphasis : old[index]?.emphasis;
      result.push({ gap: (gap && old[index]?.gap) || gap, word, emphasis });
    }
  }
  return render(result);
}
