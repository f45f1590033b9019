import { unique } from "../base/collections";
import { clip, formatNumber, plural } from "../base/text";
import { LIMITS } from "../scanning/limits";
import { readCover } from "./cover";
import { stateFault } from "./fault";
import { QUESTIONS } from "./questions";
import { countTerms } from "./reason-terms";
import type { Review } from "./review";
import { listNoAnswers, type NoAnswer } from "./review-rules";
import { findHeir, removes, type Verdict } from "./verdict";

/** A line of evidence that the product offered, as opposed to one that the reviewer wrote. */
export interface Prefill {
  text: string;
  /** What a reason says in its place. */
  states: string;
  /** The agent or skill that it says has the same job. */
  twin?: string;
}

/** A finding that a reason has to own up to. */
export interface Defect {
  message: string;
  line: number;
  isBlocking: boolean;
}

export interface ReasonFacts {
  descWords: number;
  listingTokens: number;
  totalWords: number;
  listedAgents: number;
  defects: readonly Defect[];
  /** What its findings advise. It is cut from evidence that was prefilled with one and then edited. */
  advice: readonly string[];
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
  const nos = listGrounds(verdict, review).map((no) => citeNo(no, verdict, facts));
  const [own, found] = [nos.flatMap((no) => no.own ?? []), nos.flatMap((no) => no.found ?? [])];
  const uncited = facts.defects.filter(
    ({ message }) => ![...own, ...found].some((cited) => cited.includes(stateFault(message))),
  );
  const use = facts.use ? [sentence(facts.use)] : [];

  if (verdict.kind === "keep") {
    const noted = [...own, ...found, ...citeDefects(uncited)];
    const sound = `No question found a fault: it has a job of its own, and its body delivers what its ${plural(facts.descWords, "description word")} offer.`;
    return join([...use, ...(noted.length > 0 ? ["Kept as it is, in spite of the following.", ...noted] : [sound])]);
  }
  const known = [
    ...offered,
    ...facts.prefills.map(({ text }) => text),
    ...listNoAnswers(review).map((no) => no.evidence),
  ];
  const lead = unique([...citeCover(verdict), ...citeOwnAnswers(review, known, facts), ...own]);
  const share = `It takes ${formatNumber(facts.descWords)} of the ${plural(facts.totalWords, "description word")} across ${plural(facts.listedAgents, "agent")}, about ${plural(facts.listingTokens, "token")} a session.`;
  const conclusion = writeConclusion(verdict, review);

  // A finding that nobody cited is not why an agent goes. One that blocks it is still worth knowing.
  if (removes(verdict)) {
    const blocking = uncited.filter(({ isBlocking }) => isBlocking).length;
    const aside = blocking > 0 ? [`It also has ${plural(blocking, "blocking finding")}.`] : [];
    return join([...lead, ...use, ...(nos.length > 0 ? found : [share]), ...aside, conclusion]);
  }
  const grounds =
    nos.length + uncited.length > 0
      ? [...found, ...citeDefects(uncited)]
      : [...citePointedAt(review, known, facts), share];
  return join([...lead, ...use, ...grounds, conclusion]);
}

/** What an Update calls out of date counts as a No on that question. */
function listGrounds(verdict: Verdict, review: Review): Pick<NoAnswer, "id" | "evidence">[] {
  const nos = listNoAnswers(review);
  if (verdict.kind !== "update" || nos.some(({ evidence }) => evidence === verdict.evidence)) return nos;
  return [{ id: "currency", evidence: verdict.evidence }, ...nos];
}

/** The longest of `prefills` that `evidence` still holds, and what the reviewer wrote around it. */
function splitEvidence(
  evidence: string,
  prefills: readonly string[],
  { advice }: ReasonFacts,
): { kept: string | undefined; added: string } {
  const [kept] = prefills.filter((text) => text !== "" && evidence.includes(text)).sort((a, b) => b.length - a.length);
  const rest = [...(kept ? [kept] : []), ...advice].reduce((text, ours) => text.replace(ours, " "), evidence);
  const added = rest === evidence ? rest : rest.replace(/^[\s.,;:–—-]+|[\s,;:–—-]+$/g, "");
  return { kept, added: clip(added, QUOTE_LENGTH) };
}

function citeNo(
  { id, evidence }: Pick<NoAnswer, "id" | "evidence">,
  verdict: Verdict,
  facts: ReasonFacts,
): { own?: string; found?: string } {
  const { prefills } = facts;
  const { no } = QUESTIONS[id];
  const { kept, added } = splitEvidence(
    evidence,
    prefills.map(({ text }) => text),
    facts,
  );
  const prefill = prefills.find(({ text }) => text === kept);
  if (!prefill) return { own: sentence(`${no}: ${added || clip(evidence, QUOTE_LENGTH)}`) };
  // A twin beside another heir reads as a contradiction.
  const heir = findHeir(verdict);
  const isOtherTwin = prefill.twin !== undefined && heir !== null && heir !== prefill.twin;
  const found = sentence(isOtherTwin ? no : `${no}: ${clip(prefill.states, QUOTE_LENGTH)}`);
  return added ? { own: sentence(added), found } : { found };
}

function citeCover(verdict: Verdict): string[] {
  const cover = readCover(verdict.kind === "retire" ? verdict.coveredBy : "");
  if (cover.kind === "prose") return [sentence(`What covers the need instead: ${clip(cover.text, QUOTE_LENGTH)}`)];
  return cover.kind !== "unanswered" && cover.remark ? [sentence(clip(cover.remark, QUOTE_LENGTH))] : [];
}

function citeOwnAnswers({ challenges }: Review, known: readonly string[], facts: ReasonFacts): string[] {
  const answers = challenges.flatMap(({ question, answer, evidence }) => {
    const { added } = splitEvidence(evidence, known, facts);
    if (added === "") return [];
    if (countTerms(added) >= STANDS_ALONE_FROM) return sentence(added);
    return sentence(`${clip(question, QUOTE_LENGTH)} ${answer === "yes" ? "Yes" : "No"}: ${added}`);
  });
  return unique(answers);
}

/** With no No and no finding, the only fault on record is the line that was taken in the pressure test. */
function citePointedAt({ challenges }: Review, known: readonly string[], facts: ReasonFacts): string[] {
  return challenges.flatMap(({ evidence }) => {
    const { kept } = splitEvidence(evidence, known, facts);
    const states = facts.prefills.find(({ text }) => text === kept)?.states ?? kept;
    return states ? sentence(`No question got a No, but the reviewer marked this for change: ${states}`) : [];
  });
}

function citeDefects(defects: readonly Defect[]): string[] {
  const cited = defects
    .slice(0, MOST_DEFECTS)
    .map(({ message, line, isBlocking }) =>
      sentence(`${isBlocking ? "Blocking" : "Warning"}, line ${line}: ${clip(stateFault(message), DEFECT_LENGTH)}`),
    );
  const rest = defects.length - cited.length;
  return rest > 0 ? [...cited, `It has ${plural(rest, "more integrity finding")}.`] : cited;
}

function writeConclusion(verdict: Exclude<Verdict, { kind: "keep" }>, review: Review): string {
  switch (verdict.kind) {
    case "improve":
      return review.answers.suppression?.value === "no"
        ? "Invert the order, so that it reports everything and the caller filters."
        : "Keep the agent, and improve its text.";
    case "update":
      return "Bring it up to date.";
    case "merge":
      return sentence(`Merge into ${verdict.targetName}, carrying over ${verdict.carryOver}`);
    case "demote":
      return "Its text is useful and gains nothing from a context of its own, so it becomes a skill.";
    case "dissolve":
      return sentence(`Dissolve it into ${verdict.absorber}`);
    case "retire": {
      const cover = readCover(verdict.coveredBy);
      if (cover.kind === "named") return sentence(`Retire it; the need is covered by ${cover.name}`);
      if (cover.kind === "nothing") return "Retire it; nothing takes its place.";
      return cover.kind === "prose" ? "Retire it." : "Retire it; no replacement was named.";
    }
  }
}

function sentence(text: string): string {
  const trimmed = text.trim();
  return trimmed === "" || /[.!?。！？][”")]?$/.test(trimmed) ? trimmed : `${trimmed}.`;
}

function join(sentences: string[]): string {
  return clip(sentences.join(" "), LIMITS.reasonCharacters);
}
