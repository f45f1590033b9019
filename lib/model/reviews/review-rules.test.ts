import { describe, expect, it } from "vitest";
import { challengesFor, withCounterQuestion } from "./pressure-test";
import { QUESTION_IDS } from "./questions";
import { draftReason } from "./reason";
import { EMPTY_REVIEW, reviewSchema } from "./review";
import { findMissingParts, suggestionsFor } from "./review-rules";
import { VERDICT_KINDS } from "./verdict";

const TARGET = { id: "t", name: "guide", descWords: 9, lacksTools: ["Bash"] };
const LIMITS = { verdicts: VERDICT_KINDS, mergeTargets: [TARGET], mergingIn: [], defects: [] };
const HELD = {
  naming: "CLAUDE.md:3 reads “Ask scout.”",
  use: "2 launches",
  nearest: "guide has the same job",
  make: "It has 9 lines",
  flagged: "Line 4: NEVER",
  absorberGaps: { Explore: "Editing." },
};
const FACTS = {
  held: HELD,
  name: "scout",
  descWords: 40,
  namedBy: "CLAUDE.md:3",
  launches: "2 launches",
  defect: null,
};
const SET = { descWords: 40, totalWords: 1200, listedAgents: 30, defects: [], advice: [], use: null, prefills: [] };
const warning = (message) => ({ message, line: 4, isBlocking: false });

const verdictsWith = (text) => [
  { kind: "keep" },
  { kind: "improve" },
  { kind: "update", evidence: text },
  { kind: "merge", targetId: "t", targetName: "guide", carryOver: text },
  { kind: "demote" },
  { kind: "dissolve", absorber: text },
  { kind: "retire", coveredBy: text },
];

/** A review that has survived the product's own pressure test, with the drafted reason. */
function reviewOf(verdict, nos = {}, set = SET) {
  const answers = Object.fromEntries(
    QUESTION_IDS.map((id) => [id, { value: id in nos ? "no" : "yes", evidence: nos[id] ?? "" }]),
  );
  const begun = { ...EMPTY_REVIEW, answers, verdict };
  const challenges = challengesFor(verdict, begun, FACTS, TARGET).map((each) => ({
    ...each,
    answer: each.refutedBy === "yes" ? "no" : "yes",
    evidence: each.evidence || "Looked.",
  }));
  const offered = challenges.map(({ evidence }) => evidence);
  return { ...begun, challenges, reason: draftReason(verdict, { ...begun, challenges }, set, offered) };
}

describe("suggestions", () => {
  it.each([
    [["residency", "truthful", "suppression", "constraint"], {}, ["improve"]],
    [["absorption", "currency"], {}, ["dissolve", "update"]],
    [["uniqueness"], { rivalIsEditable: true }, ["merge"]],
    [["uniqueness"], { rivalIsEditable: false }, ["retire"]],
    [[], { hasDefect: true }, ["improve"]],
    [[], {}, []],
  ])("for a No on %j, given %j, are %j", (ids, facts, kinds) => {
    const review = reviewOf({ kind: "keep" }, Object.fromEntries(ids.map((id) => [id, "Seen."])));
    expect(suggestionsFor(review, facts).map(({ kind }) => kind)).toEqual(kinds);
  });
});

describe("the pressure test", () => {
  it("asks about this agent's own callers, launches and tools", () => {
    const [, , , merge, , , retire] = verdictsWith("Explore").map((verdict) =>
      challengesFor(verdict, EMPTY_REVIEW, FACTS, TARGET).map(({ question }) => question),
    );
    expect(merge.join()).toMatch(/guide lacks Bash.*CLAUDE.md:3 names scout/);
    expect(retire.join()).toMatch(/CLAUDE.md:3.*2 launches/);
  });

  it("starts every answer from evidence that is held, with nothing typed", () => {
    const verdicts = [
      ...verdictsWith("Explore"),
      { kind: "retire", coveredBy: "" },
      { kind: "dissolve", absorber: "constructor" },
    ];
    const challenges = [TARGET, { ...TARGET, lacksTools: [] }, null].flatMap((target) =>
      verdicts.flatMap((verdict) => {
        const affirmed = challengesFor(verdict, EMPTY_REVIEW, FACTS, target).map((each) => ({
          ...each,
          answer: "yes",
        }));
        return withCounterQuestion(affirmed, HELD.make);
      }),
    );
    expect(challenges.filter(({ evidence }) => evidence === "")).toEqual([]);
    expect(challenges.map(({ evidence }) => evidence)).toEqual(
      expect.arrayContaining([
        HELD.naming,
        HELD.flagged,
        "Explore leaves: Editing.",
        "2 launches. guide has the same job",
      ]),
    );
    expect(challenges.some(({ role }) => role === "needs-subagent")).toBe(true);
  });
});

describe("a drafted reason", () => {
  it.each([
    ["short", () => "n/a"],
    ["oddly spaced", () => "Plan  mode\tdoes it"],
    ["of the greatest length", (id) => `${id} `.repeat(2_000).slice(0, 2_000)],
  ])("lacks nothing for any verdict, with evidence that is %s", (_, textFor) => {
    const nos = Object.fromEntries(QUESTION_IDS.map((id) => [id, textFor(id)]));
    const set = { ...SET, defects: Array(30).fill(warning(textFor("defect"))) };
    for (const verdict of verdictsWith(textFor("detail"))) {
      expect(findMissingParts(reviewSchema.parse(reviewOf(verdict, nos, set)), LIMITS), verdict.kind).toEqual([]);
    }
  });

  it("cites each No and integrity finding, or else the crowding", () => {
    const set = { ...SET, defects: ["One", "Two"].map(warning) };
    expect(reviewOf({ kind: "improve" }, { suppression: "Line 23 sets a floor" }, set).reason).toMatch(
      /^Holds findings back: Line 23 sets a floor\. Warning, line 4: One\. Warning, line 4: Two\. Invert/,
    );
    expect(reviewOf({ kind: "retire", coveredBy: "Explore" }).reason).toMatch(
      /40 of the 1,200 description words across 30 agents.*covered by Explore/,
    );
  });
});

describe("a reason in the reviewer's own words", () => {
  it.each([
    ["Nobody here really needs this anymore.", [], false],
    ["Nobody needs its 40 words in every session.", [], true],
    ["It lacks a description, and nobody missed it.", [], false],
    ["It lacks a description, and nobody missed it.", ["The description is missing."], true],
  ])("without a No, “%s” beside %j is enough: %s", (reason, defects, isEnough) => {
    const review = { ...reviewOf({ kind: "retire", coveredBy: "" }), reason };
    expect(findMissingParts(review, { ...LIMITS, defects }).map(({ step }) => step)).toEqual(
      isEnough ? [] : ["reason"],
    );
  });

  it.each([
    ["確信度で指摘を絞る", "高確信度のものだけ残す指示があり、反転して呼び出し側に任せる。", true],
    ["確信度で指摘を絞る", "本文が長すぎて、読むのに時間がかかります。", false],
    ["不要", "不要です", false],
    ["Задан порог уверенности", "Из-за этого порога теряются настоящие находки.", true],
    ["Задан порог уверенности", "Описание слишком длинное для каждой сессии.", false],
    ["Не нужен", "Не нужен", false],
    ["Սահմանում է վստահության շեմ", "Վստահության շեմը թաքցնում է իրական խնդիրները", true],
    ["विश्वास की सीमा", "विश्वास की सीमा असली समस्याओं को छिपाती है", true],
  ])("for “%s”, “%s” is enough: %s", (evidence, reason, isEnough) => {
    const review = { ...reviewOf({ kind: "improve" }, { suppression: evidence }), reason };
    expect(findMissingParts(review, LIMITS).map(({ step }) => step)).toEqual(isEnough ? [] : ["reason"]);
  });
});
