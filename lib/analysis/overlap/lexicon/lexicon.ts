import { isCjk, isFunctionWord } from "@/lib/analysis/terms";
import { groupBy } from "@/lib/model/base/collections";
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
  phrases: readonly Phrase[];
}

export interface Lexicon {
  entryOf(word: string): Entry;
  conceptOf(id: string): Concept | undefined;
  /** The longest known word at `start` in a run of Chinese, Japanese or Korean. */
  cjkWordAt(run: string, start: number): string | undefined;
}

const COINED_LENGTH = 9;
const MAX_REMEMBERED_WORDS = 200_000;
const NO_PHRASES: readonly Phrase[] = [];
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

/** Whether a subject's key is a word's stem, and no concept's id. */
export function isUnknown(key: string): boolean {
  return key.startsWith("~");
}

/** What the tables say of one word, in just that spelling. */
interface Listing {
  subject: Form | null;
  role: Concept | null;
  isTitle: boolean;
  isFiller: boolean;
  phrases: Phrase[];
}

function readTables(subjects: readonly Form[]): Map<string, Listing> {
  const listings = new Map<string, Listing>();
  function lookUp(word: string): Listing {
    const listing = listings.get(word) ?? { subject: null, role: null, isTitle: false, isFiller: false, phrases: [] };
    listings.set(word, listing);
    return listing;
  }
  for (const form of subjects) {
    if (!form.words.includes(" ")) {
      lookUp(form.words).subject = form;
      continue;
    }
    const words = form.words.split(" ");
    lookUp(words[0] as string).phrases.push({ rest: words.slice(1), form });
  }
  for (const { words, concept } of parseTable(ROLES, "role")) lookUp(words).role = concept;
  for (const word of TITLES.split(/\s+/)) lookUp(word).isTitle = true;
  for (const word of FILLER.split(/\s+/)) lookUp(word).isFiller = true;
  return listings;
}

function describe(word: string, listings: ReadonlyMap<string, Listing>): Entry {
  const bases = guessBases(word);
  const entry: Entry = { subject: null, role: null, isTitle: false, stem: null, bases, phrases: NO_PHRASES };
  let isFiller = word.length < 2 || word < "a" || isFunctionWord(word);
  for (const base of bases) {
    const listing = listings.get(base);
    if (listing === undefined) continue;
    if (base === word) entry.phrases = listing.phrases.sort(longestFirst);
    // "Reacts" is not React, but "Dockerfiles" can be nothing else.
    const mayBeSubject = base === word || base.length >= COINED_LENGTH || !isTechnology(listing.subject?.concept);
    if (mayBeSubject) entry.subject ??= listing.subject;
    entry.role ??= listing.role;
    entry.isTitle ||= listing.isTitle;
    isFiller ||= listing.isFiller;
  }
  if (!isFiller && !entry.role && !entry.isTitle) entry.stem = `~${stemBase(bases.at(-1) ?? word)}`;
  return entry;
}

function longestFirst(a: Phrase, b: Phrase): number {
  return b.rest.length - a.rest.length;
}

function createLexicon(): Lexicon {
  const subjects = subjectForms();
  const concepts = new Map<string, Concept>();
  for (const { concept } of subjects) concepts.set(concept.id, concept);
  const listings = readTables(subjects);
  let cjkWords: Map<string, string[]> | undefined;
  const entries = new Map<string, Entry>();
  return {
    entryOf(word): Entry {
      const known = entries.get(word);
      if (known) return known;
      if (entries.size >= MAX_REMEMBERED_WORDS) entries.clear();
      const entry = describe(word, listings);
      entries.set(word, entry);
      return entry;
    },
    conceptOf: (id) => concepts.get(id),
    cjkWordAt(run, start): string | undefined {
      cjkWords ??= byFirstCharacter([...listings.keys()].filter(isCjk));
      return cjkWords.get(run.charAt(start))?.find((word) => run.startsWith(word, start));
    },
  };
}

function byFirstCharacter(words: string[]): Map<string, string[]> {
  return groupBy(
    words.sort((a, b) => b.length - a.length),
    (word) => word.charAt(0),
  );
}

/** A stemmer is too coarse for look-up: it takes "marketing" for "market" and "accessibility" for "access". */
function guessBases(word: string): string[] {
  if (word.length < 4 || word.endsWith("ss")) return [word];
  if (word.endsWith("ies")) return [word, `${word.slice(0, -3)}y`];
  if (word.endsWith("es")) return [word, word.slice(0, -1), word.slice(0, -2)];
  if (word.endsWith("s")) return [word, word.slice(0, -1)];
  if (!word.endsWith("ing") && !word.endsWith("ed")) return [word];
  const root = word.slice(0, word.endsWith("ed") ? -2 : -3);
  return [word, root, root.at(-1) === root.at(-2) ? root.slice(0, -1) : `${root}e`];
}

/** Lets "sanitizer" in a name meet "sanitizes" in its description. */
function stemBase(base: string): string {
  if (base.length < 4) return base;
  if (base.endsWith("e")) return base.slice(0, -1);
  if (base.endsWith("er") || base.endsWith("or")) return base.slice(0, -2);
  return base.endsWith("ion") ? base.slice(0, -3) : base;
}
