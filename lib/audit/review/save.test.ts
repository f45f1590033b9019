import { describe, expect, it } from "vitest";
import { recordChange } from "@/lib/apply/journal";
import { planStep } from "@/lib/apply/plan";
import { agentFile } from "@/lib/testing/sandbox";
import { findOpenAudit } from "../audits";
import { leavingAgents } from "../decide/queue";
import { finishChange, undoChange } from "../decide/recovery";
import { AGENTS, appAt, appWith, LEDGER, survived } from "../decide/testing/app";
import { rescan } from "../rescan";
import { saveProgress, saveVerdict } from "./save";
import { findLatestReview } from "./stored";

const FILES = Object.fromEntries(["scout", "guide", "clerk"].map((name) => [`${AGENTS}/${name}.md`, agentFile(name)]));
const asked = (role, answer, evidence = "Seen.") => ({ role, question: "So?", refutedBy: "yes", answer, evidence });
const NAMED = survived("absorber-named", "yes");
const ABLE = asked("extra-ability", "yes");
const VAGUE = "Judged after reading both layers.";

describe("saveVerdict", () => {
  it("refuses whatever a review lacks, and stores nothing", () => {
    const app = appWith(FILES);
    const { answers } = app.updateFor("scout", "keep").review;
    const into = "guide";
    const cases = [
      ["keep", {}, { answers: { ...answers, currency: undefined } }, "Question 6 has no answer"],
      ["keep", { nos: { truthful: " " } }, {}, "No on question 2 needs a line"],
      ["keep", {}, { verdict: null }, "Choose a verdict"],
      ["update", { evidence: " " }, {}, "what is out of date"],
      ["dissolve", { absorber: "" }, {}, "Name the feature"],
      ["merge", { into, targetId: "gone" }, {}, "target that exists"],
      ["merge", { into: "scout" }, {}, "target that exists"],
      ["merge", { into, carryOver: "" }, {}, "what to carry over"],
      ["retire", {}, { challenges: [] }, "at least one question"],
      ["retire", {}, { challenges: [asked("plain", null)] }, "needs an answer"],
      ["retire", {}, { challenges: [asked("plain", "no", " ")] }, "a line of evidence"],
      ["retire", {}, { challenges: [asked("plain", "no"), asked("plain", "yes")] }, "refuted"],
      ["retire", {}, { challenges: [ABLE] }, "belong to Dissolve"],
      ["dissolve", {}, { challenges: [NAMED] }, "its own two questions"],
      ["dissolve", {}, { challenges: [asked("absorber-named", "no"), ABLE] }, "refuted"],
      ["dissolve", {}, { challenges: [NAMED, ABLE] }, "needs an answer"],
      ["dissolve", {}, { challenges: [NAMED, ABLE, survived("needs-subagent", "yes")] }, "refuted"],
      ["keep", {}, { reason: "Not needed" }, "Give a reason"],
      ["merge", { into, targetName: "Judged" }, { reason: VAGUE }, "has to name guide"],
      ["merge", { into }, { reason: `${VAGUE} Into guide.` }, "what is carried over"],
      ["dissolve", {}, { reason: VAGUE }, "has to name Plan mode"],
      ["retire", {}, { reason: VAGUE }, "a finding or a figure"],
      ["improve", { nos: { constraint: "Line 23 shouts" } }, { reason: VAGUE }, "No on question 4"],
    ];
    for (const [kind, details, fields, message] of cases) {
      const update = app.updateFor("scout", kind, details);
      const save = () => saveVerdict(app.workspace, { ...update, review: { ...update.review, ...fields } });
      expect(save, message).toThrow(message);
    }
    expect([app.box.exists(LEDGER), findOpenAudit(app.workspace)]).toEqual([false, null]);
  });

  it("refuses a verdict that the agent's host has no use for", () => {
    const script = 'config:\n  developer_name: "shop"\n\nsubagent orders:\n  description: "Finds orders."\n';
    const app = appWith({ "project/shop.agent": script }, { dir: "." });
    expect(() => app.judge(app.workspace.scan.agents.at(-1).name, "demote")).toThrow("means nothing for this host");
  });

  it.each([
    ["the main loop is the better home for it", [ABLE, asked("needs-subagent", "no")]],
    ["it was taken back", [asked("extra-ability", "no"), asked("needs-subagent", "yes")]],
  ])("lets Dissolve survive an extra ability when %s", (_, challenges) => {
    const app = appWith(FILES);
    const update = app.updateFor("scout", "dissolve");
    saveVerdict(app.workspace, { ...update, review: { ...update.review, challenges: [NAMED, ...challenges] } });
    expect(app.toDecide()).toEqual(["Dissolve scout"]);
  });

  it("creates the ledger, and marks a Dissolve candidate that is kept", () => {
    const app = appWith(FILES);
    app.workspace.now = () => Date.parse("2026-03-01T10:00:00.700Z");
    app.judge("scout", "keep", { nos: { absorption: "Explore does it" } });
    expect(app.ledger()).toEqual({
      scout: {
        path: "~/.claude/agents/scout.md",
        desc_words: 3,
        body_lines: 1,
        mtime: expect.stringMatching(/:\d\dZ$/),
        sha256: app.agentNamed("scout").sha256,
        verdict: "Keep",
        reason: "Judged after reading its 2 layers. Explore does it",
        evaluated_at: "2026-03-01T10:00:00Z",
        dissolve_candidate: true,
      },
    });
  });
});

describe("a stale save", () => {
  it("is refused from another process, which can go on from the stored answers", () => {
    const app = appWith(FILES);
    const other = appAt(app.box);
    const [first, second] = [app.updateFor("scout", "retire"), other.updateFor("scout", "keep")];
    const revision = saveProgress(app.workspace, first);
    expect(() => saveProgress(other.workspace, second)).toThrow("another tab");
    expect(() => saveVerdict(other.workspace, second)).toThrow("another tab");
    expect(findLatestReview(other.workspace.db, first.agentId).content).toEqual(first.review);

    saveVerdict(other.workspace, { ...first, revision });
    expect(() => saveVerdict(app.workspace, { ...first, revision })).toThrow("another tab");
    expect(app.toDecide()).toEqual(["Retire scout"]);
  });

  it("is refused when the text has changed", () => {
    const app = appWith(FILES);
    const update = app.updateFor("scout", "keep");
    app.box.write(`${AGENTS}/scout.md`, agentFile("scout", "Now different."));
    rescan(app.workspace);
    expect(() => saveVerdict(app.workspace, update)).toThrow("changed while you were reading");
  });
});

describe("a second verdict", () => {
  it.each(["pending", "skip", "no", "undone"])("takes the place of one whose decision is %s", (state) => {
    const app = appWith(FILES);
    const first = app.judge("scout", "retire");
    if (state === "undone") undoChange(app.workspace, app.yes(first).changeId);
    else if (state !== "pending") app.answer(first, state);
    app.judge("scout", "keep");
    expect(app.toDecide()).toEqual([]);
    expect([app.ledger().scout.verdict, app.ledger().scout.action]).toEqual(["Keep", undefined]);
  });

  it("ends the leaving of an agent that was removed and written anew", () => {
    const app = appWith(FILES);
    app.yes(app.judge("scout", "retire"));
    app.box.write(`${AGENTS}/scout.md`, agentFile("scout", "Back again."));
    app.judge("scout", "keep");
    expect(leavingAgents(app.workspace.db).size).toBe(0);
  });

  it("waits until an interrupted change is settled", () => {
    const app = appWith(FILES);
    const reviewId = app.judge("scout", "retire");
    const steps = [planStep(app.box.at(AGENTS, "scout.md"), null)];
    const changeId = recordChange(app.workspace.db, { title: "Retire scout", steps, now: 0, reviewId });
    expect(() => app.judge("scout", "keep")).toThrow("Finish it or roll it back");
    finishChange(app.workspace, changeId);
    expect(app.ledger().scout).toMatchObject({ verdict: "Retire", action: "applied" });
  });
});

describe("a merge's target", () => {
  it("cannot be leaving, until that is declined", () => {
    const app = appWith(FILES);
    const retirement = app.judge("guide", "retire");
    expect(() => app.judge("scout", "merge", { into: "guide" })).toThrow("not itself leaving");
    app.answer(retirement, "no");
    app.judge("scout", "merge", { into: "guide" });
    expect(app.toDecide()).toEqual(["Merge scout into guide"]);
  });

  it("cannot leave while a merge waits, even one in another project", () => {
    const app = appWith({ ...FILES, "project/.claude/agents/local.md": agentFile("local") });
    const merge = app.judge("local", "merge", { into: "guide" });
    expect(() => app.judge("guide", "merge", { into: "clerk" })).toThrow("local is to be merged into this agent");
    const elsewhere = appAt(app.box, { dir: app.box.at(AGENTS) });
    expect(() => elsewhere.judge("guide", "retire")).toThrow("local is to be merged into this agent");
    app.yes(merge);
    elsewhere.judge("guide", "retire");
    expect(app.toDecide()).toEqual(["Retire guide"]);
  });

  it("takes two merges, one after the other", () => {
    const withSection = (name) => agentFile(name, undefined, `## Of ${name}\n\nWhatever ${name} alone knows.`);
    const app = appWith(FILES);
    for (const name of ["scout", "clerk"]) app.box.write(`${AGENTS}/${name}.md`, withSection(name));
    const merges = ["scout", "clerk"].map((name) => app.judge(name, "merge", { into: "guide" }));
    for (const id of merges) app.yes(id);
    expect(app.box.read(`${AGENTS}/guide.md`)).toMatch(/## Of scout.*## Of clerk/s);
  });
});
