import { isCjk, isFunctionWord } from "@/lib/analysis/terms";
import { groupBy } from "@/lib/model/collections";
import { FILLER } from "./filler";
import { type Concept, type Form, parseTable } from "./parse";
import { ROLES, TITLES } from "./roles";
import { PRODUCTS, STACKS } from "./technologies";
import { BUSINESS, ENGINEERING, QUALITIES, WRITING_AND_DESIGN } from "./topics";

export interface Phrase {
  /** Its words after the first. */
  rest: string[];
  form: Form;
}

/** All that is known of one word. */
export interface Entry {
  subject: Form | null;
  role: Concept | null;
  isTitle: boolean;
  /** Marked so that it equals no concept's id. Null for a word that says nothing of a subject. */
  stem: string | null;
  /** The words that it may be an inflection of, itself first. */
  bases: string[];
  /** Phrases that begin with it, the longest first. */
  phrases: Phrase[];
}

export interface Lexicon {
  entryOf(word: string): Entry;
  conceptOf(id: string): Concept | undefined;
  /** The longest known word at `start` in a run of Chinese, Japanese or Korean. */
  cjkWordAt(run: string, start: number): string | undefined;
}

const MAX_REMEMBERED_WORDS = 200_000;
let loaded: Lexicon | undefined;

/** Built at first use, since most commands compare no agents. */
export function lexicon(): Lexicon {
  loaded ??= createLexicon();
  return loaded;
}

export function subjectForms(): Form[] {
  return [
    ...parseTable(STACKS, "stack"),
    ...parseTable(PRODUCTS, "product"),
    ...parseTable(QUALITIES, "quality"),
    ...parseTable(ENGINEERING, "engineering"),
    ...parseTable(WRITING_AND_DESIGN, "field"),
    ...parseTable(BUSINESS, "field"),
  ];
}

export function isTechnology(concept: Concept | null | undefined): boolean {
  return concept?.kind === "stack" || concept?.kind === "product";
}

function createLexicon(): Lexicon {
  const subjects = new Map<string, Form>();
  const concepts = new Map<string, Concept>();
  const phrases = new Map<string, Phrase[]>();
  const inPhrases: string[] = [];
  for (const form of subjectForms()) {
    concepts.set(form.concept.id, form.concept);
    if (form.words.includes(" ")) {
      const [first = "", ...rest] = form.words.split(" ");
      inPhrases.push(first, ...rest);
      phrases.set(first, [...(phrases.get(first) ?? []), { rest, form }]);
    } else {
      subjects.set(form.words, form);
    }
  }
  const roles = new Map(parseTable(ROLES, "role").map(({ words, concept }) => [words, concept]));
  const titles = new Set(TITLES.split(/\s+/));
  const filler = new Set(FILLER.split(/\s+/));
  const cjkWords = byFirstCharacter([...subjects.keys(), ...inPhrases, ...roles.keys(), ...titles].filter(isCjk));

  function describe(word: string): Entry {
    const bases = basesOf(word);
    const entry: Entry = { subject: null, role: null, isTitle: false, stem: null, bases, phrases: [] };
    let isFiller = word.length < 2 || isFunctionWord(word) || word < "a";
    for (const base of bases) {
      const subject = subjects.get(base);
      // "Reacts" is not React.
      if (subject && (base === word || !isTechnology(subject.concept))) entry.subject ??= subject;
      entry.role ??= roles.get(base) ?? null;
      entry.isTitle ||= titles.has(base);
      isFiller ||= filler.has(base);
    }
    entry.phrases = phrases.get(word)?.sort((a, b) => b.rest.length - a.rest.length) ?? entry.phrases;
    if (!isFiller && !entry.role && !entry.isTitle) entry.stem = `~${stemOf(bases.at(-1) ?? word)}`;
    return entry;
  }

  const entries = new Map<string, Entry>();
  return {
    entryOf(word): Entry {
      const known = entries.get(word);
      if (known) return known;
      if (entries.size >= MAX_REMEMBERED_WORDS) entries.clear();
      const entry = describe(word);
      entries.set(word, entry);
      return entry;
    },
    conceptOf: (id) => concepts.get(id),
    cjkWordAt: (run, start) => cjkWords.get(run.charAt(start))?.find((word) => run.startsWith(word, start)),
  };
}

function byFirstCharacter(words: string[]): Map<string, string[]> {
  return groupBy(
    words.sort((a, b) => b.length - a.length),
    (word) => word.charAt(0),
  );
}

/** A stemmer is too coarse for look-up: it takes "marketing" for "market" and "accessibility" for "access". */
function basesOf(word: string): string[] {
  if (word.length < 4 || word.endsWith("ss")) return [word];
  if (word.endsWith("ies")) return [word, `${word.slice(0, -3)}y`];
  if (word.endsWith("es")) return [word, word.slice(0, -1), word.slice(0, -2)];
  if (word.endsWith("s")) return [word, word.slice(0, -1)];
  if (!word.endsWith("ing") && !word.endsWith("ed")) return [word];
  const root = word.slice(0, word.endsWith("ed") ? -2 : -3);
  return [word, root, root.at(-1) === root.at(-2) ? root.slice(0, -1) : `${root}e`];
}

/** Lets "sanitizer" in a name meet "sanitizes" in its description. */
function stemOf(base: string): string {
  return base.length < 4 ? base : base.replace(/(?:e|er|or|ion)$/, "");
}
