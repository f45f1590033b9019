import fs from "node:fs";
import { describe, expect, it } from "vitest";
import { agentFile, sandbox } from "@/lib/testing/sandbox";
import { findOpenAudit } from "../audits";
import { openDecisions } from "../decide/queue";
import { AGENTS, appAt, appWith, LEDGER } from "../decide/testing/app";
import { dismissCandidate } from "../dismissals";
import { rescan } from "../rescan";
import { saveProgress } from "./save";
import { findLatestReview } from "./stored";

const ORDER = "Only report issues above 80% confidence.";
const SOURCE = agentFile("src", "S.", "## Style\n\nBe brief.\n\n## Danger\n\nForce push.");
const nos = { suppression: ORDER, constraint: "Line 8 is a script." };
const openViews = (app) =>
  rescan(app.workspace) && openDecisions(app.workspace).map(({ reviewId }) => app.view(reviewId));
const tickedIn = ({ options: [{ choices, value }] }) =>
  choices.filter(({ id }) => value.includes(id)).map(({ label }) => label);

function project() {
  const box = sandbox({
    "old/.claude/agents/src.md": SOURCE,
    "old/.claude/agents/dst.md": agentFile("dst"),
    "old/.claude/agents/imp.md": agentFile("imp", "Reviews.", `${ORDER}\n\nGo step by step.`),
  });
  const app = appAt(box, { dir: box.at("old") });
  app.judge("src", "merge", { into: "dst", carryOver: "only Style" });
  const id = app.judge("imp", "improve", { nos });
  app.preview(
    id,
    app.typed(id, (text) => `${text}Mine.\n`),
  );
  return app;
}

function rename({ box }, from, to) {
  fs.renameSync(box.at(from), box.at(to));
  const app = appAt(box, { dir: box.at(to) });
  rescan(app.workspace);
  return app;
}

describe("a project at another path", () => {
  it.each([
    ["renamed", (app) => rename(app, "old", "new")],
    [
      "copied",
      ({ box }) => {
        fs.cpSync(box.at("old"), box.at("new"), { recursive: true });
        return appAt(box, { dir: box.at("new") });
      },
    ],
  ])("has its answers, marks and drafts when it was %s", (_, move) => {
    const app = move(project());
    const [improve, merge] = openViews(app);
    expect(tickedIn(merge)).toEqual(["Style"]);
    expect(merge.verdict.targetId).toBe(app.agentNamed("dst").id);
    expect(improve.nos).toHaveLength(2);
    expect(improve.preview.notes.join()).not.toContain("not on this machine");
    expect(improve.preview.files[0].marks).toMatchObject([{ message: expect.stringContaining("a script") }]);
    app.answer(improve.reviewId, "yes", improve.preview.digest);
    expect(app.box.read("new/.claude/agents/imp.md")).toContain("Mine.");
    expect(app.ledger("new/.claude/stocktake/results.json").imp.action).toBe("applied");
  });

  it("goes on with its audit, its unfinished review and its dismissals, there and back", () => {
    const before = project();
    const audit = findOpenAudit(before.workspace);
    saveProgress(before.workspace, before.updateFor("dst", "keep"));
    const agentId = before.agentNamed("imp").id;
    dismissCandidate(before.workspace, { agentId, kind: "suppression", text: ORDER, dismissed: true });

    const app = rename(before, "old", "new");
    expect(findOpenAudit(app.workspace).id).toBe(audit.id);
    expect(findLatestReview(app.workspace.db, app.agentNamed("dst").id)).toMatchObject({ savedAt: null });
    expect(tickedIn(openViews(app)[0])).toEqual([]);
    app.preview(openViews(app)[1].reviewId, { options: { sections: [] } });
    expect(tickedIn(openViews(rename(app, "new", "old"))[1])).toEqual([]);
  });

  it("gives nothing to another project with the same agents", () => {
    const { box } = project();
    fs.cpSync(box.at("old/.claude/agents"), box.at("other/.claude/agents"), { recursive: true });
    fs.rmSync(box.at("old"), { recursive: true });
    expect(appAt(box, { dir: box.at("other") }).toDecide()).toEqual([]);
  });
});

it("a cited line stays marked in a renamed file", () => {
  const app = appWith({ [`${AGENTS}/imp.md`]: agentFile("imp", "Reviews.", "Read.\n\nGo step by step.") });
  const id = app.judge("imp", "improve", { nos: { constraint: nos.constraint } });
  fs.renameSync(app.box.at(AGENTS, "imp.md"), app.box.at(AGENTS, "moved.md"));
  rescan(app.workspace);
  expect(app.view(id).preview.files[0].marks).toMatchObject([{ line: 8 }]);
});

describe("a verdict that only the ledger has", () => {
  function pulled(verdict, reason) {
    const src = { verdict, reason, action: "pending", mtime: "2999-01-01T00:00:00Z" };
    const files = { [`${AGENTS}/src.md`]: SOURCE, [`${AGENTS}/dst.md`]: agentFile("dst") };
    return openViews(appWith({ ...files, [LEDGER]: JSON.stringify({ agents: { src } }) }))[0];
  }

  it.each([
    ["Not unique. Merge into dst, carrying over only Style.", ["Style"]],
    ["Merge into dst, carrying over only Style. Danger is harmful.", ["Style"]],
    ["Merge into dst, carrying over nothing.", []],
    ["It only repeats dst, which needs just the Style section.", ["Style"]],
    ["Only dst is launched, and its Style is poor.", ["Style", "Danger"]],
  ])("starts from what “%s” asks for", (reason, ticked) => {
    expect(tickedIn(pulled("Merge into dst", reason))).toEqual(ticked);
  });

  it("names what covers the need", () => {
    expect(pulled("Retire", "Unused. Retire it; the need is covered by dst.").coveredBy).toBe("dst");
    expect(pulled("Dissolve", "Unused. Dissolve it into Plan mode.").coveredBy).toBe("Plan mode");
  });

  it("says that its answers are not here", () => {
    expect(pulled("Improve", "Too long.").preview.notes[0]).toContain("answers are not on this machine");
  });
});
