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
/** Comparing is quadratic at worst, so a longer paragraph gives up its emphasis. */
const LONGEST = 5000;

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
  if (source.length > LONGEST) return text;
  const before = tokensOfMarkdown(source);
  const after = withoutBlanks(tokensOf(text));
  const result: Token[] = [];
  let read = 0;
  let dropped: Token[] = [];
  for (const { added, removed, count } of diffArrays(before, after, { comparator: (a, b) => a.word === b.word })) {
    const old = added ? [] : before.slice(read, read + count);
    const fresh = after.slice(result.length, result.length + count);
    if (added) result.push(...inPlaceOf(dropped, fresh, emphasisBetween(result.at(-1), before[read])));
    else if (!removed) result.push(...old.map((token, index) => ({ ...token, gap: keptGap(token, fresh[index]) })));
    read += old.length;
    dropped = removed ? old : [];
  }
  return render(result);
}

function keptGap(old: Token, fresh: Token | undefined): string {
  return fresh?.gap ? old.gap || fresh.gap : "";
}

function emphasisBetween(previous: Token | undefined, next: Token | undefined): Token["emphasis"] {
  return !previous || previous.emphasis === next?.emphasis ? next?.emphasis : undefined;
}

/** New words take the emphasis of those that they replace, and the line break among them. */
function inPlaceOf(dropped: Token[], fresh: Token[], around: Token["emphasis"]): Token[] {
  const emphasis = dropped[0] ? dropped[0].emphasis : around;
  const lineBreak = dropped.find(({ gap }) => gap.includes("\n"))?.gap;
  const firstSpace = fresh.findIndex(({ gap }) => gap !== "");
  return fresh.map(({ gap, word }, index) => ({
    gap: index === firstSpace ? (lineBreak ?? gap) : gap,
    word,
    emphasis,
  }));
}
