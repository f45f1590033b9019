import type { SuppressionKind } from "@/lib/model/agents/candidates";
import type { Block } from "./blocks";
import type { Ground, Language, Need, Phrases, Wording } from "./language";
import type { Outline } from "./outline";
import { Reading, type Version } from "./reading";
import { search, searchAll } from "./search";

/** An order to hold findings back, within one sentence. */
export interface Order {
  language: Language;
  kind: SuppressionKind;
  /** The words that give the order, and their offset in the sentence. */
  words: string;
  at: number;
  /** The words that give its ground. */
  ground?: string;
}

/** In order of precedence: "skip nits unless you are sure" is a confidence threshold. */
const KIND_OF_GROUND = new Map<Ground, SuppressionKind>([
  ["confidence", "confidence-threshold"],
  ["severity", "severity-floor"],
  ["noise", "noise-filter"],
  ["doubt", "be-conservative"],
  ["harmless", "do-not-report"],
]);
const GROUNDS = [...KIND_OF_GROUND.keys()];

const MEETS: Record<Need, (it: Reading, match: RegExpExecArray, language: Language) => boolean> = {
  nothing: () => true,
  topic: (it) => it.isAboutFindings() || it.has("confidence", "severity", "noise"),
  namedFinding: (it) => it.has("finding", "confidence", "noise") || (it.inReview() && it.has(...GROUNDS)),
  criterion: (it) => it.has("confidence") || (it.isAboutFindings() && it.has("condition", ...GROUNDS)),
  ground: (it) => it.isAboutFindings() && it.has(...GROUNDS),
  groundedObject: (it, match, { phrases }) => it.isAboutFindings() && !!phrases && isObjectGrounded(it, match, phrases),
  groundedSubject: (it, match, { phrases }) =>
    it.isAboutFindings() && !!phrases && isSubjectGrounded(it, match, phrases),
  confidence: (it) => it.isAboutFindings() && it.hasNearby("confidence"),
  reviewer: (it) => it.isAboutFindings(),
  context: isInContext,
  // A bare "skip" is also a choice in a menu. An order says when, or heads or ends a table or list.
  occasion: (it) => isInContext(it) && (it.isTitle() || it.isRow() || it.has("condition", "finding", ...GROUNDS)),
  title: (it) => it.isTitle() && it.isAboutFindings(),
};

function isInContext(it: Reading): boolean {
  return it.inReview() ? it.hasNearby("finding", ...GROUNDS) : isPlainlyFiltering(it);
}

function isPlainlyFiltering(it: Reading): boolean {
  return (it.has("finding") && it.has(...GROUNDS)) || (it.hasNearby("finding") && it.hasNearby("confidence"));
}

/** "Skip cosmetic remarks" and "skip findings that are minor", but not "skip the plan for a minor fix". */
function isObjectGrounded(it: Reading, match: RegExpExecArray, phrases: Phrases): boolean {
  const start = match.index + match[0].length;
  const rest = match.input.slice(start);
  const findEnd = (phrase: RegExp): number => start + (search(phrase, rest)?.[0].length ?? 0);
  if (search(phrases.weighty, rest)) return false;
  const [objectEnd, clauseEnd] = [findEnd(phrases.object), findEnd(phrases.clause)];
  const mayBeFinding = it.within(start, Math.min(objectEnd, clauseEnd)).has("finding") || search(phrases.open, rest);
  const step = mayBeFinding ? null : search(phrases.step, match.input.slice(match.index));
  if (step) return it.within(start, match.index + step[0].length).has(...GROUNDS);
  return (mayBeFinding ? it.within(0, clauseEnd) : it.within(start, objectEnd)).has(...GROUNDS);
}

function isSubjectGrounded(it: Reading, match: RegExpExecArray, phrases: Phrases): boolean {
  const words = search(phrases.subject, match.input.slice(0, match.index))?.[0] ?? "";
  const subject = it.within(match.index - words.length, match.index);
  if (subject.has(...GROUNDS)) return true;
  return (subject.has("finding") || search(phrases.open, words) !== null) && it.has(...GROUNDS);
}

const QUOTATION = /"[^"]*"|“[^”]*”|「[^」]*」|`[^`]*`|(?<!\w)'[^']*'(?!\w)/g;
/** How far from an order's words its object is looked for. */
const OBJECT_BEFORE = 12;
const OBJECT_AFTER = 24;

/** The first order that the sentence gives, if any. */
export function judge(sentence: string, block: Block, outline: Outline): Order | undefined {
  const reading = new Reading(sentence, block, outline);
  return reading.versions.flatMap((version) => ordersIn(version, reading))[0];
}

// Array methods run the loops here. Written out, they grow hot, and optimising them costs V8 more than the whole run.
function ordersIn({ language, text }: Version, reading: Reading): Order[] {
  const cued = language.families.filter(({ cue }) => search(cue, text));
  return cued.flatMap(({ kind, wordings }) => {
    const present = wordings.filter(({ pattern }) => search(pattern, text));
    return present.flatMap((wording) => {
      const match = firstCommand(wording.pattern, text, language);
      if (!match || !isOrder(wording, match, reading, language)) return [];
      return {
        language,
        words: reading.quote(match),
        at: match.index,
        ...classifyOrder(wording.kind ?? kind, reading),
      };
    });
  });
}

/** The first match that stands where an order would, and is not negated. */
function firstCommand(pattern: RegExp, text: string, language: Language): RegExpExecArray | undefined {
  let match = search(pattern, text);
  while (match && (isMidClause(match, language) || isNegated(match, language))) {
    match = pattern.global ? search(pattern, text, match.index + 1) : null;
  }
  return match ?? undefined;
}

function isMidClause(match: RegExpExecArray, { opening }: Language): boolean {
  return opening !== undefined && match.includes("", 1) && !search(opening, match.input.slice(0, match.index));
}

function isOrder(wording: Wording, match: RegExpExecArray, reading: Reading, language: Language): boolean {
  if (isQuoted(reading.text, match.index) || !MEETS[wording.needs](reading, match, language)) return false;
  // "Pass with at most two issues" sets a bar for the work under review, and hides nothing.
  if (wording.mayBeCriterion && reading.hasNearby("verdict")) return false;
  return !isAboutSomethingElse(reading, match);
}

function classifyOrder(fixed: SuppressionKind | undefined, reading: Reading): Pick<Order, "kind" | "ground"> {
  if (fixed) return { kind: fixed };
  for (const [part, kind] of KIND_OF_GROUND) {
    const ground = reading.find(part);
    if (ground) return { kind, ground };
  }
  return { kind: reading.isOnConfidenceScale() ? "confidence-threshold" : "do-not-report" };
}

function isQuoted(text: string, at: number): boolean {
  return searchAll(QUOTATION, text).some((quote) => quote.index <= at && at < quote.index + quote[0].length);
}

function isNegated(match: RegExpExecArray, { negatedBefore, negatedAfter }: Language): boolean {
  const before = match.input.slice(0, match.index);
  const after = match.input.slice(match.index + match[0].length);
  return Boolean((negatedBefore && search(negatedBefore, before)) || (negatedAfter && search(negatedAfter, after)));
}

/** An honest count, a skipped step, a division of labour and "report everything" use the same verbs. */
function isAboutSomethingElse(reading: Reading, match: RegExpExecArray): boolean {
  const end = match.index + match[0].length;
  if (reading.has("otherOrder") || reading.within(0, end).has("otherAct")) return true;
  if (reading.has("scope") && !reading.has("confidence", "severity", "doubt", "harmless")) return true;
  const near = reading.within(match.index - OBJECT_BEFORE, end + OBJECT_AFTER);
  return near.has("otherObject") && !near.has("finding");
}
