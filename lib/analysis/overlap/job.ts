import { splitSentences, WHEN_NOT } from "../sentences";
import { isTechnology, lexicon } from "./lexicon/lexicon";
import type { Concept } from "./lexicon/parse";
import { type Mention, type Reading, readName, readProse } from "./mentions";
import { weighName } from "./name";
import { type Weights, weigh } from "./weights";

export interface JobText {
  name: string;
  description: string;
  body: string;
}

/** What an agent is for: a role, and the subjects that it is exercised on. */
export interface Job {
  name: string;
  description: string;
  /** The likeliest first. */
  roles: Concept[];
  mainSubject: Concept | null;
  /** The subjects that its name binds it to. */
  defining: Mention[];
  /** The subjects of its name and of its first sentence. */
  headline: Mention[];
  /** The "2" of `vue-2-expert`. */
  version: string | null;
  subjects: { name: Weights; description: Weights; body: Weights };
  mentions: Mention[];
}

/** A job is stated at the start, so no more is read. */
const READ_LENGTH = { name: 200, description: 300, body: 400 };
const MAX_MENTIONS = 12;
const MAX_ROLES = 2;
const UNKNOWN_WORD = 0.35;
/** "Plans" and "summarises" mostly say what is done to the subject that follows. */
const VERB = 0.6;
/** The subject at this place in a description counts half as much as the first. */
const HALF_WEIGHT_PLACE = 6;

/** As in "for runtime faults see crash-debugger": those are the other agent's subjects. */
const OTHER_AGENT = /[ `](?!multi|sub)[a-z0-9]+-[a-z0-9-]*(?:er|or|ist|agent|architect)(?![\w-])/g;

const EXAMPLES = /<example|\b(?:[Ee]xamples?|Context|[Uu]ser)\*{0,2}:|(?:例|예시)[:：]/;
const INTRODUCTION_OR_HEADING = /You are [^.\n]{1,100}|^#{1,3} .{1,60}/gm;

/** What a reviewer of code in general is said to read. */
const CODE_UNDER_REVIEW = /\b(?:code|diffs?|pull requests?|PRs?|merge requests?|changes)\b|コード|代码|코드/i;

export function readJob(text: JobText): Job {
  const name = text.name.slice(text.name.lastIndexOf(":") + 1).slice(0, READ_LENGTH.name);
  const [first = "", ...others] = extractClaims(text.description);
  const named = readName(name);
  const lead = readProse(first);
  const body = readProse(extractOpening(text.body));

  const roles = chooseRoles(named, lead, body);
  const later = lead.mentions.length < MAX_MENTIONS ? readProse(others.join(" ")).mentions : [];
  const stated = lead.mentions.concat(later).slice(0, MAX_MENTIONS);
  const isCodeReview = lead.roles[0]?.id === "review" && CODE_UNDER_REVIEW.test(first);
  const described = isCodeReview ? stated.map(asReviewed) : stated;
  const outlined = body.mentions.filter(isKnown);
  const context = { lead: described.slice(0, lead.mentions.length), described, outlined, isCodeReview };
  const { defining, weights } = weighName(named, context);
  return {
    name: name.toLowerCase(),
    description: text.description.trim(),
    roles,
    mainSubject: (defining.findLast(isKnown) ?? lead.mentions.find(isKnown))?.concept ?? null,
    defining,
    headline: defining.concat(lead.mentions),
    version: defining.some(({ concept }) => isTechnology(concept)) ? (/[-_ ](\d+)/.exec(name)?.[1] ?? null) : null,
    subjects: { name: weights, description: weigh(described, weightInProse), body: weigh(outlined, weightInProse) },
    mentions: named.mentions.concat(described),
  };
}

/** A name's role is taken at its word. Without one, each that the description opens with is possible. */
function chooseRoles(named: Reading, lead: Reading, body: Reading): Concept[] {
  if (named.roles.length > 0) return named.roles.slice(-1);
  const [first] = lead.roles;
  if (first === undefined) return body.roles.slice(0, 1);
  // In "reviews plans" and "checks designs", the second word is the object.
  return first.id === "review" || first.id === "verify" ? [first] : lead.roles.slice(0, MAX_ROLES);
}

/** To a reviewer, bugs are something to point out and not to debug. */
function asReviewed(mention: Mention): Mention {
  if (mention.key !== "debugging") return mention;
  return { ...mention, key: "correctness", concept: lexicon().conceptOf("correctness") ?? null };
}

/** The description's sentences, without its examples and without what it disowns. */
function extractClaims(description: string): string[] {
  const opening = description.slice(0, READ_LENGTH.description);
  const sentences = splitSentences(before(EXAMPLES, opening) || opening);
  return sentences.map((sentence) => before(WHEN_NOT, sentence).replace(OTHER_AGENT, " "));
}

function before(pattern: RegExp, text: string): string {
  const end = text.search(pattern);
  return end === -1 ? text : text.slice(0, end);
}

/** The body's "You are…" and its first headings. */
function extractOpening(body: string): string {
  return body.slice(0, READ_LENGTH.body).match(INTRODUCTION_OR_HEADING)?.join("\n") ?? "";
}

function isKnown({ concept }: Mention): boolean {
  return concept !== null;
}

function weightInProse({ concept, isAlsoRole }: Mention, place: number): number {
  const certainty = isAlsoRole ? VERB : 1;
  return (concept ? certainty : UNKNOWN_WORD) / (1 + place / HALF_WEIGHT_PLACE);
}
