import { characterPairs, hasCjk, isCjk, tokensOf } from "../terms";
import { type Entry, lexicon, type Phrase } from "./lexicon/lexicon";
import type { Concept, Form } from "./lexicon/parse";

/** A subject that a text speaks of: a concept of the lexicon, or else a word's stem. */
export interface Mention {
  key: string;
  concept: Concept | null;
  /** The words as they stand in the text, in lower case. */
  words: string[];
}

export interface Reading {
  mentions: Mention[];
  roles: Concept[];
  hasTitle: boolean;
}

const HIRAGANA = /[\u3040-\u309f]/;

export function readProse(text: string): Reading {
  const fits = ({ onlyInNames, spelling }: Form): boolean =>
    !onlyInNames && (spelling === null || text.includes(spelling));
  return read(wordsOf(text), fits);
}

export function readName(name: string): Reading {
  // "CodeReviewer" is two words, and "GraphQL" one.
  const parts = name.split(/[\s_.-]/).map((part) => {
    const isKnown = lexicon().entryOf(part.toLowerCase()).subject !== null;
    return isKnown ? part : part.replace(/([a-z])(?=[A-Z])/g, "$1 ");
  });
  return read(wordsOf(parts.join(" ")), () => true);
}

function read(words: readonly string[], fits: (form: Form) => boolean): Reading {
  const entries = words.map(lexicon().entryOf);
  const reading: Reading = { mentions: [], roles: [], hasTitle: false };
  let phraseEnd = 0;
  entries.forEach((entry, at) => {
    const phrase = at < phraseEnd ? undefined : phraseAt(entries, at, fits);
    // In "build error" the first word is no role, but in "code reviewer" the last one is.
    const isModifier = phrase !== undefined && entry.bases.length === 1;
    if (entry.role && !isModifier) reading.roles.push(entry.role);
    reading.hasTitle ||= entry.isTitle;
    if (at < phraseEnd) return;

    phraseEnd = at + 1 + (phrase?.rest.length ?? 0);
    const concept = phrase?.form.concept ?? (entry.subject && fits(entry.subject) ? entry.subject.concept : null);
    const key = concept ? concept.id : entry.stem;
    if (key) reading.mentions.push({ key, concept, words: words.slice(at, phraseEnd) });
  });
  return reading;
}

function phraseAt(entries: readonly Entry[], at: number, fits: (form: Form) => boolean): Phrase | undefined {
  return entries[at]?.phrases.find(({ rest, form }) => continues(entries, at, rest) && fits(form));
}

function continues(entries: readonly Entry[], at: number, rest: readonly string[]): boolean {
  return rest.every((word, offset) => entries[at + 1 + offset]?.bases.includes(word));
}

function wordsOf(text: string): string[] {
  const tokens = tokensOf(text);
  return hasCjk(text) ? tokens.flatMap((token) => (isCjk(token) ? segment(token) : token)) : tokens;
}

/** The known words of a run, with character pairs for the stretches between them. */
function segment(run: string): string[] {
  const words: string[] = [];
  let unknownFrom = 0;
  const closeUnknown = (end: number): void => {
    if (end - unknownFrom < 2) return;
    words.push(...characterPairs(run.slice(unknownFrom, end)).filter((pair) => !HIRAGANA.test(pair)));
  };
  for (let at = 0; at < run.length; ) {
    const word = lexicon().cjkWordAt(run, at);
    if (word === undefined) {
      at++;
      continue;
    }
    closeUnknown(at);
    words.push(word);
    at += word.length;
    unknownFrom = at;
  }
  closeUnknown(run.length);
  return words;
}
