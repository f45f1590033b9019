import { isTechnology } from "./lexicon/lexicon";
import type { Mention, Reading } from "./mentions";
import { type Weights, weigh } from "./weights";

/** What the rest of the file says. */
interface Context {
  /** The subjects of the description's first sentence. */
  lead: Mention[];
  described: Mention[];
  /** Those of the body's opening. */
  outlined: Mention[];
  isCodeReview: boolean;
}

const WEIGHT = { defining: 1, secondary: 0.6, outvoted: 0.35, nickname: 0.15 };
const USUAL_SUBJECT = { likely: 0.85, doubtful: 0.35 };
/** It takes this many other subjects in the description to outvote one in the name. */
const VOTES = 2;
/** The `extractor` of `i18n-extractor`. */
const DOER = /[eo]r$/;

/** What a name says of the job, as far as the rest of the file bears it out. */
export function weighName(named: Reading, context: Context): { defining: Mention[]; weights: Weights } {
  const { isCodeReview } = context;
  // A pull request is what a reviewer reads, not what it specialises in.
  const mentions = named.mentions.filter(({ key }) => !(isCodeReview && key === "pr"));
  const weighMention = (mention: Mention): number =>
    mention.concept ? weightOfSubject(mention, named, context) : weightOfWord(mention, named, context);
  const weights = weigh(mentions, weighMention);
  const defining = mentions.filter((mention) => weighMention(mention) > WEIGHT.outvoted);

  const usualSubject = isCodeReview ? "code review" : named.roles.at(-1)?.parent;
  if (defining.length === 0 && usualSubject) {
    weights.set(usualSubject, isUsual(usualSubject, named, context) ? USUAL_SUBJECT.likely : USUAL_SUBJECT.doubtful);
  }
  return { defining, weights };
}

/** An unknown word is a subject if the description repeats it, and else a nickname or a pack's prefix. */
function weightOfWord({ key, words }: Mention, named: Reading, { lead, described }: Context): number {
  const isLoneWord = named.mentions.length === 1 && named.roles.length === 0 && !named.hasTitle;
  const place = (isLoneWord ? lead : described).findIndex((each) => each.key === key);
  if (place === -1) return WEIGHT.nickname;
  const isDoer = named.mentions.length > 1 && DOER.test(words[0] ?? "");
  return isDoer || described.slice(0, place).some(isPlainSubject) ? WEIGHT.secondary : WEIGHT.defining;
}

/** The `scribe` of `git-scribe` is no documenter. A technology or a quality is never a figure of speech. */
function weightOfSubject(mention: Mention, named: Reading, { described, outlined }: Context): number {
  if (isTechnology(mention.concept) || mention.concept?.kind === "quality") return WEIGHT.defining;
  const isBorneOut = described.concat(outlined).some((each) => isAkin(mention, each));
  if (isBorneOut || described.filter(isPlainSubject).length < VOTES) return WEIGHT.defining;
  const isFigurative = mention.isAlsoRole || mention.concept?.kind === "field" || named.roles.length === 0;
  return isFigurative ? WEIGHT.outvoted : WEIGHT.defining;
}

/** A plain `reviewer` reviews code, unless its description opens on something else or its name says more than we know. */
function isUsual(subject: string, named: Reading, { lead }: Context): boolean {
  const opening = lead.find(isPlainSubject)?.concept;
  if (opening?.id === subject || opening?.parent === subject) return true;
  if (opening?.kind === "field" || opening?.kind === "quality" || opening?.parent === "security") return false;
  return named.mentions.every(({ concept }) => concept !== null);
}

function isPlainSubject({ concept, isAlsoRole }: Mention): boolean {
  return concept !== null && !isAlsoRole;
}

function isAkin(a: Mention, b: Mention): boolean {
  if (a.key === b.key || a.key === b.concept?.parent || b.key === a.concept?.parent) return true;
  // Some words are subjects only in a name, and plain words in the description.
  return b.concept === null && a.words.some((word) => b.words[0]?.startsWith(word));
}
