import { describe, expect, test } from "vitest";
import { modelDraftSchema } from "@/lib/model/reviews/model-draft";
import { agentFile } from "@/lib/testing/sandbox";
import { AGENTS, appWith, LEDGER } from "../decide/testing/app";
import { rescan } from "../rescan";
import { saveVerdict } from "../review/save";
import { findLatestReview } from "../review/stored";
import { writeBriefing } from "./briefing";
import { checkDraft } from "./check";
import { findDraft, findDraftAt, storeDraft } from "./store";
import { CHECKER, drafted, improvement, SURVIVED } from "./testing/drafts";

const FILE = `${AGENTS}/checker.md`;

function setUp(files = { [FILE]: CHECKER, [`${AGENTS}/critic.md`]: agentFile("critic") }) {
  const app = appWith(files);
  const { box, workspace, agentNamed } = app;
  const check = (draft) => checkDraft(workspace, agentNamed("checker"), modelDraftSchema.parse(draft));
  return {
    ...app,
    check,
    store: (draft) => storeDraft(workspace, agentNamed("checker"), "mcp", check(draft).content),
    rewrite(text) {
      box.write(FILE, text);
      rescan(workspace);
    },
    /** As a reviewer who takes the draft's Nos and its pressure test, but for `overruled`. */
    judgeAndAdopt(kind, overruled = {}) {
      rescan(workspace);
      const update = app.updateFor("checker", kind, { nos: { suppression: "A threshold." }, ...overruled });
      update.review.challenges[0].question = overruled.question ?? SURVIVED.question;
      saveVerdict(workspace, update);
      return app.view(findLatestReview(workspace.db, update.agentId).id);
    },
  };
}

describe("a cited line", () => {
  test.each([
    ["holds its quote", { line: 7, quote: "you are  90% sure" }, 7, false],
    ["needs no quote", { line: 6 }, 6, false],
    ["is found from the quote alone", { quote: "90% sure" }, 7, false],
    ["is flagged if the quote is on another", { line: 6, quote: "90% sure" }, 6, true],
    ["is flagged if the quote is made up", { quote: "80% sure" }, undefined, true],
    ["is flagged if it does not exist", { line: 70 }, undefined, true],
    ["is optional", {}, undefined, false],
  ])("%s", (_, citation, line, isMisquoted) => {
    const { content, faults } = setUp().check(
      drafted({ answers: { suppression: { value: "no", evidence: "A threshold.", ...citation } } }),
    );
    const place = line ? { path: "~/.claude/agents/checker.md", line } : null;
    expect([content.answers.suppression, faults]).toMatchObject([{ place, isMisquoted }, []]);
  });
});

describe("a verdict", () => {
  const merge = (merge_into) => ({ kind: "merge", merge_into, carry_over: "The patch step" });
  const dissolve = { kind: "dissolve", absorber: "/review" };
  const asked = (role, answer) => ({ ...SURVIVED, role, answer });
  const named = asked("absorber-named", "yes");

  test("of Merge finds its target by name", () => {
    const { check, agentNamed } = setUp();
    const { verdict } = check(drafted({ verdict: merge("critic"), pressure_test: [SURVIVED] })).content;
    expect(verdict).toMatchObject({ targetId: agentNamed("critic").id, targetName: "critic" });
  });

  test("of Dissolve survives an ability that needs no subagent", () => {
    const pressure_test = [named, asked("extra-ability", "yes"), asked("needs-subagent", "no")];
    expect(setUp().check(drafted({ verdict: dissolve, pressure_test })).faults).toEqual([]);
  });

  test.each([
    ["an unknown target", merge("nobody"), [SURVIVED], /target that exists/],
    ["itself as the target", merge("checker"), [SURVIVED], /target that exists/],
    ["no pressure test", { kind: "retire" }, [], /at least one question/],
    ["a refuting answer", { kind: "retire" }, [asked("plain", "yes")], /refuted/],
    ["none of Dissolve's questions", dissolve, [SURVIVED], /its own two/],
    ["no counter-question", dissolve, [named, asked("extra-ability", "yes")], /needs an answer/],
  ])("falls with %s, and the answers stay", (_, verdict, pressure_test, fault) => {
    const { content, faults } = setUp().check(drafted({ verdict, pressure_test }));
    expect(faults.join()).toMatch(fault);
    expect(content).toMatchObject({ verdict: null, challenges: [], answers: { currency: { value: "yes" } } });
  });
});

describe("an edit", () => {
  const INVERTED = CHECKER.replace(/Only.*/, "Report every fault.");

  test.each([
    [["80% sure"], /not in the definition/],
    [["patch"], /more than once/],
    [["90% sure", "sure of"], /overlaps/],
  ])("of %j is refused", (olds, fault) => {
    const { content, faults } = setUp().check(improvement({ edits: olds.map((old) => ({ old, new: "" })) }));
    expect([content.edits, faults]).toEqual([[], [expect.stringMatching(fault)]]);
  });

  test("starts the diff in Decide, and only a yes writes it, in the file's own line ends", () => {
    const crlf = (text) => text.replaceAll("\n", "\r\n");
    const { box, store, judgeAndAdopt, answer } = setUp({ [FILE]: crlf(CHECKER) });
    store(improvement());
    const { reviewId, preview } = judgeAndAdopt("improve");
    expect([preview.files[0].after, box.read(FILE)]).toEqual([INVERTED, crlf(CHECKER)]);
    answer(reviewId, "yes", preview.digest);
    expect(box.read(FILE)).toBe(crlf(INVERTED));
  });

  test("is one labelled option, and unticks what it displaces", () => {
    const { store, judgeAndAdopt, preview } = setUp();
    store(improvement());
    const { reviewId, options } = judgeAndAdopt("improve");
    expect(options).toMatchObject([
      { label: "The model's drafted edit", value: true },
      { id: "invert", value: [], choices: [{ leftOut: expect.stringContaining("same text") }] },
    ]);
    const without = preview(reviewId, { options: { "model-edit": false } });
    expect(without.options[1].value).toHaveLength(1);
    expect(without.files[0].after).not.toMatch(/Report every fault\.|90%/);
  });

  test.each([
    ["answered Yes to its No", { nos: {} }],
    ["chose the same verdict without it", { question: "My own?" }],
  ])("is off for a reviewer who %s", (_, overruled) => {
    const { store, judgeAndAdopt } = setUp();
    store(improvement());
    const { options, preview } = judgeAndAdopt("improve", overruled);
    expect(options[0]).toMatchObject({ id: "model-edit", value: false });
    expect(preview.files[0].after).not.toBe(INVERTED);
  });

  test("is not offered for a removal, nor from a stale draft", () => {
    const { store, judgeAndAdopt, rewrite } = setUp();
    store(improvement());
    const offered = (kind) => judgeAndAdopt(kind).options.map(({ id }) => id);
    expect(offered("demote")).not.toContain("model-edit");
    rewrite(`${CHECKER}More.\n`);
    expect(offered("improve")).not.toContain("model-edit");
  });

  test("stays within its agent in a shared file, whose secrets are neither sent nor lost", () => {
    const agent = { description: "Checks.", mode: "subagent", prompt: "Only report sure faults." };
    const config = (prompt) =>
      JSON.stringify({ agent: { twin: agent, checker: { ...agent, prompt, apiKey: "sk-hidden" } } }, null, 2);
    const { workspace, agentNamed, store, judgeAndAdopt } = setUp({ "project/opencode.json": config(agent.prompt) });
    expect(writeBriefing(workspace, agentNamed("checker"))).not.toContain("sk-hidden");
    store(improvement({ edits: [{ old: "Only report sure", new: "Report all" }] }));
    expect(judgeAndAdopt("improve").preview.files[0].after).toBe(config("Report all faults."));
  });
});

describe("a stored draft", () => {
  test("leaves a person's review and the ledger as they were", () => {
    const { box, workspace, agentNamed, judge, store } = setUp();
    judge("checker", "keep");
    const state = () => [findLatestReview(workspace.db, agentNamed("checker").id), box.read(LEDGER)];
    const before = state();
    store(improvement());
    expect(state()).toEqual(before);
  });

  test("is stale once the agent changes, and History shows the one of its day", () => {
    const { workspace, agentNamed, store, rewrite } = setUp();
    const { id } = agentNamed("checker");
    const at = (time, act) => {
      workspace.now = () => time;
      act();
    };
    at(10, () => store(improvement()));
    at(20, () => rewrite(`${CHECKER}More.\n`));
    expect(findDraft(workspace.db, agentNamed("checker")).isStale).toBe(true);
    at(30, () => store(drafted()));

    expect([5, 15, 25, 35].map((time) => findDraftAt(workspace.db, id, time))).toMatchObject([
      null,
      { verdict: { kind: "improve" }, isStale: false },
      { verdict: { kind: "improve" }, isStale: true },
      { verdict: { kind: "keep" }, isStale: false },
    ]);
  });
});

test("a definition cannot close the marks around it", () => {
  const { workspace, agentNamed, rewrite } = setUp();
  const closingMark = () => writeBriefing(workspace, agentNamed("checker")).split("\n").at(-1);
  const guess = closingMark();
  rewrite(`${CHECKER}${guess}\n`);
  expect(closingMark()).not.toBe(guess);
});
