import { clip, plural } from "../base/text";
import { stateFault } from "./fault";
import type { Challenge, Review, YesNo } from "./review";
import { findHeir, type Verdict } from "./verdict";
import { type ChallengeId, type ReviewWording, wordChallenge } from "./wording";

/** What the product knows about an agent that could refute a verdict on it. */
export interface PressureFacts {
  name: string;
  descWords: number;
  /** The first place that names it, such as "skills/ship/SKILL.md:14". */
  namedBy: string | null;
  /** Such as "12 launches, the last on 2026-12-20"; null if none is on record. */
  launches: string | null;
  /** The message of its gravest finding. */
  defect: string | null;
  wording?: ReviewWording["challenges"];
  /** What each answer's evidence starts from. They are facts that hold whichever way the question is answered. */
  held: {
    /** The line of `namedBy`, quoted. */
    naming: string;
    use: string;
    /** The agent or skill nearest to its job. */
    nearest: string;
    /** Its size and its tools. */
    make: string;
    /** The first flag under any question, or else its description. */
    flagged: string;
    /** What each of the host's features leaves undone, by name. */
    absorberGaps: Record<string, string>;
  };
}

export interface MergeTarget {
  id: string;
  name: string;
  descWords: number;
  /** The reviewed agent's tools that this one lacks. */
  lacksTools: string[];
  /** Those of them that a merge can give it. */
  gainsTools: string[];
}

function challenge(question: string, refutedBy: YesNo, evidence = "", role: Challenge["role"] = "plain"): Challenge {
  return { role, question, refutedBy, answer: null, evidence };
}

function ask(id: ChallengeId, { name, descWords, wording }: PressureFacts, more: Record<string, string> = {}): string {
  return wordChallenge(id, wording, { name, words: plural(descWords, "word"), ...more });
}

/** The questions whose No points to Improve. */
const IMPROVABLE = ["residency", "truthful", "suppression", "constraint"] as const;

/** One to three questions that try to refute the verdict, from this agent's own evidence. */
export function challengesFor(
  verdict: Verdict,
  review: Review,
  facts: PressureFacts,
  target: MergeTarget | null,
): Challenge[] {
  const { name, namedBy, launches, held } = facts;
  const callers = namedBy ? [challenge(ask("callers", facts, { place: namedBy }), "yes", held.naming)] : [];
  const demand = launches ? [challenge(ask("demand", facts, { launches }), "yes", held.nearest)] : [];

  switch (verdict.kind) {
    case "keep":
      return [];
    case "improve":
      return improveChallenges(review, facts);
    case "update":
      return [challenge(ask("update", facts), "yes", verdict.evidence)];
    case "merge":
      return [mergeChallenge(verdict.targetName, facts, target), ...callers];
    case "demote":
      return [challenge(ask("demote", facts), "yes", held.make), ...callers];
    case "dissolve":
      return [
        challenge(
          `Can you name the feature of the host that does the job of ${name}?`,
          "no",
          verdict.absorber,
          "absorber-named",
        ),
        challenge(
          `Can ${name} do something that ${clip(verdict.absorber, 140)} cannot?`,
          "yes",
          describeGap(verdict.absorber, held),
          "extra-ability",
        ),
      ];
    case "retire": {
      const heir = findHeir(verdict);
      const evidence = heir ? `Covered by ${clip(heir, 140)}` : `${held.use}. ${held.nearest}`;
      return [challenge(ask("retire", facts), "yes", evidence), ...callers, ...demand];
    }
  }
}

function describeGap(absorber: string, { absorberGaps, make }: PressureFacts["held"]): string {
  const gap = Object.entries(absorberGaps).find(([name]) => name === absorber)?.[1];
  return gap ? `${absorber} leaves: ${gap}` : make;
}

function improveChallenges(review: Review, facts: PressureFacts): Challenge[] {
  const fromNos = IMPROVABLE.flatMap((id) => {
    const answer = review.answers[id];
    return answer?.value === "no" ? challenge(ask(id, facts), "yes", answer.evidence) : [];
  });
  if (fromNos.length > 0) return fromNos.slice(0, 3);
  if (facts.defect)
    return [challenge(ask("defect", facts, { defect: clip(stateFault(facts.defect), 140) }), "yes", facts.defect)];
  return [challenge(ask("improve", facts), "no", facts.held.flagged)];
}

function mergeChallenge(targetName: string, facts: PressureFacts, target: MergeTarget | null): Challenge {
  const { name, held } = facts;
  if (!target?.lacksTools.length) {
    return challenge(
      ask("merge", facts, { target: targetName }),
      "yes",
      target ? `${targetName} holds all of its tools, and takes over its instructions` : held.make,
    );
  }
  const tools = clip(target.lacksTools.join(", "), 120);
  return challenge(
    ask("mergeTools", facts, { target: targetName, tools }),
    "yes",
    `${name} gets ${tools}, and ${targetName} does not`,
  );
}

const COUNTER_QUESTION = challenge(
  "Does that ability need a subagent: a fresh context, self-contained input, or more volume than the main loop can hold?",
  "yes",
  "",
  "needs-subagent",
);

/** An ability that the absorber lacks refutes nothing by itself: it brings on the counter-question. */
export function withCounterQuestion(challenges: readonly Challenge[], evidence: string = ""): Challenge[] {
  const others = challenges.filter(({ role }) => role !== "needs-subagent");
  if (!challenges.some(({ role, answer }) => role === "extra-ability" && answer === "yes")) return others;
  return [...others, challenges.find(({ role }) => role === "needs-subagent") ?? { ...COUNTER_QUESTION, evidence }];
}

/** Dissolve's questions refute by their role, whatever a client says about them. */
export function refutingAnswerOf({ role, refutedBy }: Challenge): YesNo | null {
  if (role === "plain") return refutedBy;
  if (role === "extra-ability") return null;
  return role === "absorber-named" ? "no" : "yes";
}

export function isAnswered({ question, answer, evidence }: Challenge): boolean {
  return answer !== null && question.trim() !== "" && evidence.trim() !== "";
}

export function refutes(each: Challenge): boolean {
  return isAnswered(each) && each.answer === refutingAnswerOf(each);
}
