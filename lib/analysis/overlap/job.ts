import { splitExamples } from "../description";
import { sentencesOf, WHEN_NOT } from "../sentences";
import { isTechnology, lexicon } from "./lexicon/lexicon";
import type { Concept } from "./lexicon/parse";
import { type Mention, type Reading, readName, readProse } from "./mentions";

export interface JobText {
  name: string;
  description: string;
  body: string;
}

/** How much each subject counts. */
export type Weights = Map<string, number>;

/** What an agent is for: a role, and the subjects that it is exercised on. */
export interface Job {
  name: string;
  description: string;
  role: Concept | null;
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
const READ_LENGTH = { name: 200, description: 400, body: 600 };
const MAX_MENTIONS = 16;
const UNKNOWN_WORD = 0.45;
const UNCONFIRMED_WORD = 0.3;
const USUAL_SUBJECT = { likely: 0.85, doubtful: 0.45 };
const IMPLIED_SUBJECT = 0.4;
/** The subject at this place in a description counts half as much as the first. */
const HALF_WEIGHT_PLACE = 6;

/** As in "for runtime faults see crash-debugger": those are the other agent's subjects. */
const OTHER_AGENT = /[ `](?!multi|sub)[a-z0-9]+-[a-z0-9-]*(?:er|or|ist|agent|architect)(?![\w-])/g;

const INTRODUCTION_OR_HEADING = /You are [^.\n]{1,100}|^#{1,3} .{1,60}/gm;

export function readJob(text: JobText): Job {
  const name = text.name.slice(text.name.lastIndexOf(":") + 1).slice(0, READ_LENGTH.name);
  const [first = "", ...others] = claimsOf(text.description);
  const named = readName(name);
  const lead = readProse(first);
  const rest = readProse(others.join(" "));
  const body = readProse(openingOf(text.body));
  const described = lead.mentions.concat(rest.mentions).slice(0, MAX_MENTIONS);

  const role = named.roles.at(-1) ?? lead.roles[0] ?? body.roles[0] ?? null;
  const isLoneWord = named.mentions.length === 1 && named.roles.length === 0 && !named.hasTitle;
  const defining = definingSubjects(named, isLoneWord ? lead.mentions : described);
  return {
    name: name.toLowerCase(),
    description: text.description.trim(),
    role,
    defining,
    headline: defining.concat(lead.mentions),
    version: defining.some(({ concept }) => isTechnology(concept)) ? (/[-_ ](\d+)/.exec(name)?.[1] ?? null) : null,
    subjects: {
      name: nameWeights(named, defining, lead),
      description: weigh(described, weightInProse),
      body: weigh(
        body.mentions.filter(({ concept }) => concept !== null),
        weightInProse,
      ),
    },
    mentions: named.mentions.concat(described),
  };
}

/** The description's sentences, without its examples and without what it disowns. */
function claimsOf(description: string): string[] {
  const { slim } = splitExamples(description.slice(0, READ_LENGTH.description));
  return sentencesOf(slim).map((sentence) => sentence.split(WHEN_NOT, 1)[0]?.replace(OTHER_AGENT, " ") ?? "");
}

/** The body's "You are…" and its first headings. */
function openingOf(body: string): string {
  return body.slice(0, READ_LENGTH.body).match(INTRODUCTION_OR_HEADING)?.join("\n") ?? "";
}

/** An unknown word of a name is a subject if the description bears it out, and else a nickname or a pack's prefix. */
function definingSubjects(named: Reading, described: readonly Mention[]): Mention[] {
  return named.mentions.filter(({ key, concept }) => concept !== null || described.some((each) => each.key === key));
}

function nameWeights(named: Reading, defining: readonly Mention[], lead: Reading): Weights {
  const weights = weigh(named.mentions, (mention) => (defining.includes(mention) ? 1 : UNCONFIRMED_WORD));
  const usualSubject = named.roles.at(-1)?.parent;
  if (defining.length > 0 || !usualSubject) return weights;

  // A plain `reviewer` reviews code, unless its description opens on essays or its name says more than we know.
  const isInOtherField = lead.mentions[0]?.concept?.kind === "field";
  const isPlain = named.mentions.length === 0 && !isInOtherField;
  return weights.set(usualSubject, isPlain ? USUAL_SUBJECT.likely : USUAL_SUBJECT.doubtful);
}

function weightInProse({ concept }: Mention, place: number): number {
  return (concept ? 1 : UNKNOWN_WORD) / (1 + place / HALF_WEIGHT_PLACE);
}

function weigh(mentions: readonly Mention[], weightOf: (mention: Mention, place: number) => number): Weights {
  const weights: Weights = new Map();
  function add(key: string, weight: number): void {
    const before = weights.get(key) ?? 0;
    // Saying it again adds less than saying it once.
    weights.set(key, Math.max(before, weight) + Math.min(before, weight) / 2);
  }
  mentions.forEach((mention, place) => {
    let weight = weightOf(mention, place);
    add(mention.key, weight);
    for (let id = mention.concept?.parent; id; id = lexicon().conceptOf(id)?.parent) {
      weight *= IMPLIED_SUBJECT;
      add(id, weight);
    }
  });
  return weights;
}
