import { hasCjk, isCjk, tokenize } from "../terms";
import { type Entry, lexicon, type Phrase } from "./lexicon/lexicon";
import type { Concept, Form } from "./lexicon/parse";

/** A subject that a text speaks of: a concept of the lexicon, or else a word's stem. */
export interface Mention {
  key: string;
  concept: Concept | null;
  /** The words as they stand in the text, in lower case. */
  words: string[];
  /** Its one word is a role as well, as "plans" and "editor" are, so it may only say what is done to another subject. */
  isAlsoRole: boolean;
}

export interface Reading {
  mentions: Mention[];
  roles: Concept[];
  hasTitle: boolean;
}

const CAMEL_CASE = /(?<=[a-z])(?=[A-Z])/;
/** A loanword in katakana, or else two characters, as most words have. Hiragana is grammar. */
const UNKNOWN_WORD = /[\u30a1-\u30fc]{2,}|[^\u3040-\u30ff]{2}/g;

export function readProse(text: string): Reading {
  const fits = ({ onlyInNames, spelling }: Form): boolean =>
    !onlyInNames && (spelling === null || text.includes(spelling));
  return read(splitWords(text), fits);
}

export function readName(name: string): Reading {
  return read(splitWords(CAMEL_CASE.test(name) ? splitCamelCase(name) : name), () => true);
}

/** "CodeReviewer" is two words, and "GraphQL" one. */
function splitCamelCase(name: string): string {
  const parts = name.split(/[\s_.-]/).map((part) => {
    const isKnown = lexicon().entryOf(part.toLowerCase()).subject !== null;
    return isKnown ? part : part.split(CAMEL_CASE).join(" ");
  });
  return parts.join(" ");
}

function read(words: readonly string[], fits: (form: Form) => boolean): Reading {
  const entries = Array.from(words, lexicon().entryOf);
  const reading: Reading = { mentions: [], roles: [], hasTitle: false };
  let phraseEnd = 0;
  for (let at = 0; at < entries.length; at++) {
    const entry = entries[at] as Entry;
    const phrase = at < phraseEnd || entry.phrases.length === 0 ? undefined : phraseAt(entries, at, fits);
    // In "build error" the first word is no role, but in "code reviewer" the last one is.
    const isModifier = phrase !== undefined && entry.bases.length === 1;
    if (entry.role && !isModifier) reading.roles.push(entry.role);
    reading.hasTitle ||= entry.isTitle;
    if (at < phraseEnd) continue;

    phraseEnd = at + 1 + (phrase?.rest.length ?? 0);
    const concept = phrase?.form.concept ?? (entry.subject && fits(entry.subject) ? entry.subject.concept : null);
    const key = concept ? concept.id : entry.stem;
    if (key === null) continue;
    const isAlsoRole = phrase === undefined && entry.role !== null;
    reading.mentions.push({ key, concept, words: words.slice(at, phraseEnd), isAlsoRole });
  }
  return reading;
}

function phraseAt(entries: readonly Entry[], at: number, fits: (form: Form) => boolean): Phrase | undefined {
  return entries[at]?.phrases.find(({ rest, form }) => continues(entries, at, rest) && fits(form));
}

function continues(entries: readonly Entry[], at: number, rest: readonly string[]): boolean {
  return (
    at + rest.length < entries.length && rest.every((word, offset) => entries[at + 1 + offset]?.bases.includes(word))
  );
}

function splitWords(text: string): string[] {
  const tokens = tokenize(text);
  return hasCjk(text) ? tokens.flatMap((token) => (isCjk(token) ? segment(token) : token)) : tokens;
}

/** The known words of a run, with guesses for the stretches between them. */
function segment(run: string): string[] {
  const words: string[] = [];
  let unknownFrom = 0;
  const closeUnknown = (end: number): void => {
    if (end - unknownFrom < 2) return;
    for (const word of run.slice(unknownFrom, end).match(UNKNOWN_WORD) ?? []) words.push(word);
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
