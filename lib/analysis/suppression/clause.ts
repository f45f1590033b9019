/** A sentence cut around one clause. The three pieces join to give it back. */
export interface Cut {
  before: string;
  clause: string;
  after: string;
}

const SEPARATOR = /[;；|—→：]|->| [-–] |:(?= |$)/g;
const ENCLOSED = /`[^`]*`|"[^"]*"|“[^”]*”|\([^()]*\)|（[^（）]*）/g;
const EDGES = /^((?:[\s<]|\p{Extended_Pictographic}\uFE0F?)*)(.*?)([\s.!。！>]*)$/su;

/** The clause that holds the stretch from `start` to `end`. Brackets around the stretch bound it too. */
export function cutAround(sentence: string, start: number, end: number): Cut {
  let from = 0;
  let to = sentence.length;
  const masked = sentence.replace(ENCLOSED, (enclosed, at: number) => {
    if (at >= start || at + enclosed.length <= end) return "_".repeat(enclosed.length);
    from = at + 1;
    to = at + enclosed.length - 1;
    return enclosed;
  });
  for (const { 0: separator, index } of masked.matchAll(SEPARATOR)) {
    if (index < start || (index === start && /[|→:]|->/.test(separator)))
      from = Math.max(from, index + separator.length);
    else if (index >= end) to = Math.min(to, index);
  }
  const [, lead = "", clause = "", trail = ""] = EDGES.exec(sentence.slice(from, to)) ?? [];
  return { before: sentence.slice(0, from) + lead, clause, after: trail + sentence.slice(to) };
}
