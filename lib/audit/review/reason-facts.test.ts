import { expect, test } from "vitest";
import { stateFault } from "@/lib/model/reviews/fault";
import { challengesFor } from "@/lib/model/reviews/pressure-test";
import { QUESTION_IDS } from "@/lib/model/reviews/questions";
import { draftReason } from "@/lib/model/reviews/reason";
import { EMPTY_REVIEW } from "@/lib/model/reviews/review";
import { findMissingParts } from "@/lib/model/reviews/review-rules";
import { prefillFromClue } from "@/lib/model/reviews/review-view";
import { agentFile } from "@/lib/testing/sandbox";
import { setUp, USER } from "../switches/testing/setup";
import { reviewView } from "../views/review";

const JOB = "Reviews Terraform plans for drift and destructive changes.";

async function openReview(fields = "model: claude-3-opus-20240229\nlevel: 3\n") {
  const app = await setUp({
    [`${USER}/agents/idle.md`]: agentFile("idle", JOB, "Look.", fields),
    [`${USER}/agents/twin.md`]: agentFile("twin", JOB),
  });
  const view = reviewView(app.workspace, app.agentNamed("idle").id);
  const prefill = (id) => prefillFromClue(view.clues[id].find(({ weight, cite }) => weight === "flag" || cite));

  /** `type` is what the reviewer makes of the first pressure-test answer's prefilled line. */
  function draft(verdict, nos, type = (line) => line) {
    const answers = Object.fromEntries(
      QUESTION_IDS.map((id) => [id, { value: id in nos ? "no" : "yes", evidence: nos[id] ?? "" }]),
    );
    const offered = challengesFor(verdict, { answers }, view.pressureFacts, null);
    const challenges = offered.map((each, index) => ({
      ...each,
      answer: each.refutedBy === "yes" ? "no" : "yes",
      evidence: index === 0 ? type(each.evidence) : each.evidence,
    }));
    const review = { ...EMPTY_REVIEW, answers, verdict, challenges };
    const reason = draftReason(
      verdict,
      review,
      view.reasonFacts,
      offered.map(({ evidence }) => evidence),
    );
    expect(findMissingParts({ ...review, reason }, view.limits)).toEqual([]);
    return reason;
  }
  const mergeInto = (targetName) => ({
    kind: "merge",
    targetName,
    targetId: app.agentNamed(targetName).id,
    carryOver: "its checks",
  });
  return { view, prefill, draft, mergeInto };
}

test("a reason leads with the reviewer's words and the use on record, and has no advice", async () => {
  const { prefill, draft } = await openReview();
  const nos = { residency: prefill("residency"), currency: prefill("currency") };
  const own = "We left Terraform in March";
  for (const type of [() => own, (line) => `${line}; ${own}`]) {
    const reason = draft({ kind: "retire", coveredBy: "" }, nos, type);
    expect(reason).toMatch(
      /^We left Terraform in March\. No launch in the \d+ days covered\. Not worth its place: it takes 8 of/,
    );
    expect(reason.match(/claude-3-opus-20240229/g)).toHaveLength(1);
    expect(reason).not.toMatch(/does not say|Use the alias|Remove it|twin/);
  }
  expect(draft({ kind: "retire", coveredBy: "" }, { truthful: "It never reads a plan" })).toMatch(
    /^Description and body disagree: It never reads a plan\. No launch/,
  );
});

test("a merge's reason names no twin but its target", async () => {
  const { prefill, draft, mergeInto } = await openReview();
  const nos = { uniqueness: prefill("uniqueness") };
  expect(draft(mergeInto("twin"), nos)).toContain("Not unique: twin has");
  expect(draft(mergeInto("busy"), nos)).not.toContain("twin");
});

test.each([
  ["Nothing. We left Terraform in March.", /^We left Terraform in March\. No launch.* nothing takes its place\.$/],
  ["none", /^No launch.* nothing takes its place\.$/],
  ["twin. It reads plans too", /^It reads plans too\. No launch.* the need is covered by twin\.$/],
  ["the v1.2 checklist", /^No launch.* the need is covered by the v1\.2 checklist\.$/],
  ["We left Terraform", /^What covers the need instead: We left Terraform\. No launch.* Retire it\.$/],
  ["Nothing but grep", /^What covers the need instead: Nothing but grep\. No launch.* Retire it\.$/],
])("“%s”, as what covers the need, keeps its sense", async (coveredBy, reason) => {
  const { view, draft } = await openReview();
  const verdict = { kind: "retire", coveredBy };
  expect(draft(verdict, {})).toMatch(reason);
  expect(challengesFor(verdict, EMPTY_REVIEW, view.pressureFacts, null)[0].evidence).not.toMatch(/Covered by (no|we)/i);
});

test("a finding that nobody cited is no reason for a removal", async () => {
  const { draft, mergeInto } = await openReview();
  for (const verdict of [{ kind: "retire", coveredBy: "" }, { kind: "demote" }, mergeInto("twin")]) {
    const reason = draft(verdict, {});
    expect(reason).toMatch(/It takes 8 of .* It also has 1 blocking finding\./);
    expect(reason).not.toMatch(/level|opus/);
  }
});

test("Improve is tested on a blocking finding before an earlier warning, and its reason has both", async () => {
  const { view, draft } = await openReview("max-turns: 3\nmodel: claude-3-opus-20240229\n");
  expect(view.pressureFacts.defect).toContain("is retired");
  expect(draft({ kind: "improve" }, {})).toMatch(
    /Blocking, line 5: .* is retired\. Warning, line 4: .*"max-turns"\. Keep/,
  );
});

test("Improve without a No or a finding says what was pointed at", async () => {
  const { draft } = await openReview("");
  expect(draft({ kind: "improve" }, {})).toMatch(/marked this for change: twin has the same job\./);
  const typed = draft({ kind: "improve" }, {}, () => "Its second step is vague");
  expect(typed).toMatch(/^Its second step is vague\./);
  expect(typed).not.toMatch(/marked this|mended/);
});

test("an Update leads with what was typed, and an edited prefill loses its advice", async () => {
  const { prefill, draft } = await openReview();
  expect(draft({ kind: "update", evidence: "It knows only Terraform 0.12" }, {})).toMatch(
    /^Out of date: It knows only Terraform 0\.12\./,
  );
  expect(prefill("currency")).toContain("Use the alias");
  for (const evidence of [`${prefill("currency")} So is its prompt`, prefill("currency").replace("Line", "On line")])
    expect(draft({ kind: "update", evidence }, {})).not.toContain("Use the alias");
});

test.each([
  ["This agent does not load. The name is missing.", " Add it."],
  ['Codex does not load this agent. "color" is not one of its keys.', " Remove it."],
  ["The list leaves this file out, so it does not load.", " Add it there."],
])("a fault keeps its cause and loses its advice: %s", (fault, advice) => {
  expect(stateFault(fault + advice)).toBe(fault);
});
