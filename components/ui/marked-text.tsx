import type { ReactNode } from "react";

const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}]/u;

function toPattern(term: string): string {
  const literal = term.replace(/[.*+?^${}()|[\]\\]/g, "\\$&");
  return UNSPACED.test(term) ? literal : `(?<![a-z0-9])${literal}(?![a-z0-9])`;
}

/** The text, with each of `terms` marked where it stands as a word. */
export function MarkedText({ text, terms }: { text: string; terms: readonly string[] }): ReactNode {
  const wanted = terms.filter(Boolean).toSorted((a, b) => b.length - a.length);
  if (wanted.length === 0) return text;
  const parts: ReactNode[] = [];
  let done = 0;
  for (const { 0: term, index } of text.matchAll(new RegExp(wanted.map(toPattern).join("|"), "gi"))) {
    parts.push(
      text.slice(done, index),
      <mark key={index} className="rounded-sm bg-amber-soft text-ink">
        {term}
      </mark>,
    );
    done = index + term.length;
  }
  return [...parts, text.slice(done)];
}
