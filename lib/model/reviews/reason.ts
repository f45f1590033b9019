import { unique } from "../base/collections";
import { clip, formatNumber, plural } from "../base/text";
import { LIMITS } from "../scanning/limits";
import { QUESTIONS } from "./questions";
import { countTerms } from "./reason-terms";
import type { Review } from "./review";
import { listNoAnswers, type NoAnswer } from "./review-rules";
import { findHeir, type Verdict } from "./verdict";

/** A line of evidence that the product offered, as opposed to one that the reviewer wrote. */
export interface Prefill {
  text: string;
  /** What a reason says in its place. */
  states: string;
  /** The agent or skill that it says has the same job. */
  twin?: string;
}

export interface ReasonFacts {
  descWords: number;
  listingTokens: number;
  totalWords: number;
  listedAgents: number;
  defects: readonly string[];
  /** Such as "No launch in the 28 days covered". Null where use is not measured. */
  use: string | null;
  prefills: readonly Prefill[];
}

/** With these, the longest grounds still leave room for the conclusion within a reason's limit. */
const QUOTE_LENGTH = 500;
const DEFECT_LENGTH = 250;
const MOST_DEFECTS = 8;
/** An answer with fewer terms, such as "None.", says nothing without its question. */
const STANDS_ALONE_FROM = 3;

/**
 * A reason that stands on its own in the ledger: the reviewer's own words, the use on record, the product's evidence,
 * and then what is to be done. `offered` holds what the pressure test's answers were prefilled with.
 */
export function draftReason(
  verdict: Verdict,
  review: Review,
  facts: ReasonFacts,
  offered: readonly string[] = [],
): string {
  const nos = listNoAnswers(review).map((no) => citeNo(no, verdict, facts.prefills));
  const [own, found] = [nos.flatMap((no) => no.own ?? []), nos.flatMap((no) => no.found ?? [])];
  const defects = citeDefects(
    facts.defects.map(stateFault).filter((fault) => ![...own, ...found].some((cited) => cited.includes(fault))),
  );
  const use = facts.use ? [sentence(facts.use)] : [];

  if (verdict.kind === "keep") {
    const noted = [...own, ...found, ...defects];
    const sound = `No question found a fault: it has a job of its own, and its body delivers what its ${plural(facts.descWords, "description word")} offer.`;
    return join([...use, ...(noted.length > 0 ? ["Kept as it is, in spite of the following.", ...noted] : [sound])]);
  }
  const share = `It takes ${formatNumber(facts.descWords)} of the ${plural(facts.totalWords, "description word")} across ${plural(facts.listedAgents, "agent")}, about ${plural(facts.listingTokens, "token")} a session.`;
  const known = [
    ...offered,
    ...facts.prefills.map(({ text }) => text),
    ...listNoAnswers(review).map((no) => no.evidence),
  ];
  return join([
    ...citeOwnAnswers(review, known),
    ...own,
    ...use,
    ...(nos.length + defects.length > 0 ? [...found, ...defects] : [share]),
    writeConclusion(verdict, review, facts),
  ]);
}

/** A finding's message without its advice, which follows the fault as a sentence of its own. */
export function stateFault(message: string): string {
  const [first = "", second = ""] = message.match(/(?:"[^"]*"|.)+?(?:\.(?=\s)|$)/gs) ?? [];
  return first.endsWith("does not load.") ? first + second : first;
}

/** The longest of `prefills` that `evidence` still holds, and what the reviewer wrote around it. */
function splitEvidence(evidence: string, prefills: readonly string[]): { kept: string | undefined; added: string } {
  const [kept] = prefills.filter((text) => text !== "" && evidence.includes(text)).sort((a, b) => b.length - a.length);
  const rest = kept ? evidence.replace(kept, " ").replace(/^[\s.,;:–—-]+|[\s,;:–—-]+$/g, "") : evidence;
  return { kept, added: clip(rest, QUOTE_LENGTH) };
}

function citeNo(
  { id, evidence }: NoAnswer,
  verdict: Verdict,
  prefills: readonly Prefill[],
): { own?: string; found?: string } {
  const { no } = QUESTIONS[id];
  const { kept, added } = splitEvidence(
    evidence,
    prefills.map(({ text }) => text),
  );
  const prefill = prefills.find(({ text }) => text === kept);
  if (!prefill) return { own: sentence(`${no}: ${added}`) };
  // A twin beside another heir reads as a contradiction.
  const heir = findHeir(verdict);
  const isOtherTwin = prefill.twin !== undefined && heir !== null && heir !== prefill.twin;
  const found = sentence(isOtherTwin ? no : `${no}: ${clip(prefill.states, QUOTE_LENGTH)}`);
  return added ? { own: sentence(added), found } : { found };
}

function citeOwnAnswers({ challenges }: Review, known: readonly string[]): string[] {
  const answers = challenges.flatMap(({ question, answer, evidence }) => {
    const { added } = splitEvidence(evidence, known);
    if (added === "") return [];
    if (countTerms(added) >= STANDS_ALONE_FROM) return sentence(added);
    return sentence(`${clip(question, QUOTE_LENGTH)} ${answer === "yes" ? "Yes" : "No"}: ${added}`);
  });
  return unique(answers);
}

function citeDefects(defects: readonly string[]): string[] {
  const cited = defects.slice(0, MOST_DEFECTS).map((defect) => sentence(clip(defect, DEFECT_LENGTH)));
  const rest = defects.length - cited.length;
  return rest > 0 ? [...cited, `It has ${plural(rest, "more integrity finding")}.`] : cited;
}

function writeConclusion(
  verdict: Exclude<Verdict, { kind: "keep" }>,
  review: Review,
  { prefills }: ReasonFacts,
): string {
  switch (verdict.kind) {
    case "improve":
      return review.answers.suppression?.value === "no"
        ? "Invert the order, so that it reports everything and the caller filters."
        : "The agent is worth having once that is mended.";
    case "update":
      return verdict.evidence === review.answers.currency?.evidence
        ? "Bring it up to date."
        : sentence(
            `Bring it up to date: ${prefills.find(({ text }) => text === verdict.evidence)?.states ?? verdict.evidence}`,
          );
    case "merge":
      return sentence(`Merge into ${verdict.targetName}, carrying over ${verdict.carryOver}`);
    case "demote":
      return "Its text is useful and gains nothing from a context of its own, so it becomes a skill.";
    case "dissolve":
      return sentence(`Dissolve it into ${verdict.absorber}`);
    case "retire":
      return verdict.coveredBy.trim()
        ? sentence(`Retire it; the need is covered by ${verdict.coveredBy}`)
        : "Retire it; no replacement was named.";
  }
}

function sentence(text: string): string {
  const trimmed = text.trim();
  return trimmed === "" || /[.!?。！？][”")]?$/.test(trimmed) ? trimmed : `${trimmed}.`;
}

function join(sentences: string[]): string {
  return clip(sentences.join(" "), LIMITS.reasonCharacters);
}
