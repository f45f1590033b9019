import { expect, test } from "vitest";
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

async function openReview() {
  const app = await setUp({
    [`${USER}/agents/idle.md`]: agentFile("idle", JOB, "Look.", "model: claude-3-opus-20240229\nlevel: 3\n"),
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
      answer: "no",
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
  return { prefill, draft, mergeInto };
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
