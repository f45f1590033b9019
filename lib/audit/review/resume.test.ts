import fs from "node:fs";
import { describe, expect, it } from "vitest";
import { ledgerTime } from "@/lib/model/ledger/ledger";
import { EMPTY_REVIEW } from "@/lib/model/reviews/review";
import { agentFile } from "@/lib/testing/sandbox";
import { closeAudit, findOpenAudit } from "../audits";
import { AGENTS, appWith, LEDGER } from "../decide/testing/app";
import { rescan } from "../rescan";
import { auditSummaryView, decideView } from "../views/decide";
import { overviewView } from "../views/overview";
import { reviewView } from "../views/review";
import { buildQueue } from "./queue";
import { findResumePoint } from "./resume";
import { saveProgress } from "./save";

const NAMES = ["a", "b", "c", "d"];
const BEGUN = { ...EMPTY_REVIEW, answers: { residency: { value: "no", evidence: "Too long" } } };

function setUp(more = {}) {
  const app = appWith({
    ...Object.fromEntries(NAMES.map((name) => [`${AGENTS}/${name}.md`, agentFile(name)])),
    ...more,
  });
  let now = Date.now();
  app.workspace.now = () => (now += 1_000);
  return {
    ...app,
    type: (name, review = BEGUN) => saveProgress(app.workspace, { ...app.updateFor(name, "keep"), review }),
    resumed: () => findResumePoint(app.workspace)?.name,
    shown: (name) => reviewView(app.workspace, app.agentNamed(name).id),
  };
}

describe("Resume", () => {
  it("opens the agent that was being answered, and after its verdict the next one", () => {
    const app = setUp();
    app.type("a");
    app.type("c");
    expect(app.resumed()).toBe("c");
    app.judge("c", "keep");
    expect(app.resumed()).toBe("d");
  });

  it("keeps a half-answered review through the close of its audit", () => {
    const app = setUp();
    app.type("c");
    closeAudit(app.workspace);
    expect([app.resumed(), app.shown("c").review]).toEqual(["c", BEGUN]);
  });

  it("goes back to a changed verdict, which Decide warns of, until the changes are discarded", () => {
    const app = setUp();
    const id = app.judge("b", "retire");
    const saved = app.shown("b").review;
    const warnings = () => decideView(app.workspace, id).decision.warnings;
    app.type("b", { ...saved, verdict: { kind: "keep" } });
    expect([app.resumed(), app.shown("b").inForce]).toEqual(["b", saved]);
    expect(warnings()).toEqual([expect.stringContaining("This is still Retire")]);

    const revision = app.type("b", saved);
    expect([app.resumed(), warnings(), app.shown("b").revision]).toEqual(["c", [], revision]);
  });
});

it("Next decision goes on past one that was passed over, and a decision keeps its number", () => {
  const app = setUp();
  const [, second, third] = ["a", "b", "c"].map((name) => app.judge(name, "retire"));
  app.answer(second, "no");
  expect(decideView(app.workspace, second)).toMatchObject({ position: 2, count: 3, nextId: third });
  expect(decideView(app.workspace, third)).toMatchObject({ position: 3, nextId: null });
});

it("Review opens the queue that the Overview offers, and the first answer begins that audit", () => {
  const app = setUp();
  for (const name of NAMES) app.judge(name, "keep");
  closeAudit(app.workspace);
  expect(buildQueue(app.workspace)).toHaveLength(4);
  app.box.write(`${AGENTS}/c.md`, agentFile("c", "Does new work."));
  rescan(app.workspace);
  expect(overviewView(app.workspace).next).toMatchObject({ kind: "changed", agents: 1 });
  expect([app.resumed(), app.shown("c").queue.length]).toEqual(["c", 1]);
  app.type("c");
  expect(findOpenAudit(app.workspace).mode).toBe("changed");
});

it.each([
  ["is gone", null],
  ["is from before it", {}],
  ["has the verdict that ours replaced", { b: { verdict: "Keep", evaluated_at: ledgerTime(Date.now() - 60_000) } }],
])("an agent is queued again, with its answers, when the ledger %s", (_, agents) => {
  const older = agents && JSON.stringify({ agents: { b: agents.b && { ...agents.b, mtime: "2999-01-01" } } });
  const app = setUp(older ? { [LEDGER]: older } : {});
  app.judge("b", "retire");
  const left = auditSummaryView(app.workspace).leftToReview;
  if (older) app.box.write(LEDGER, older);
  else fs.rmSync(app.box.at(LEDGER));

  expect(app.toDecide()).toEqual(["Retire b"]);
  expect([overviewView(app.workspace).progress.done, auditSummaryView(app.workspace).leftToReview]).toEqual([
    0,
    left + 1,
  ]);
  expect(app.shown("b")).toMatchObject({ isDroppedFromLedger: true, review: { verdict: { kind: "retire" } } });
  app.judge("b", "retire");
  expect([app.ledger().b.verdict, overviewView(app.workspace).progress.done]).toEqual(["Retire", 1]);
});
