import fs from "node:fs";
import { expect, it } from "vitest";
import { agentFile } from "@/lib/testing/sandbox";
import { closeAudit, startAudit } from "../audits";
import { undoChange } from "../decide/recovery";
import { AGENTS, appWith } from "../decide/testing/app";
import { rescan } from "../rescan";
import { buildQueue } from "./queue";
import { savedReviews } from "./stored";

const FILES = { [`${AGENTS}/scout.md`]: agentFile("scout"), [`${AGENTS}/guide.md`]: agentFile("guide") };
const historyOf = (app, name) => savedReviews(app.workspace.db, { agentId: app.agentNamed(name).id });

function move(app, from, to, text = app.box.read(`${AGENTS}/${from}`)) {
  fs.rmSync(app.box.at(AGENTS, from));
  app.box.write(`${AGENTS}/${to}`, text);
  rescan(app.workspace);
}

it("takes the reviews and the decision along with a file, there and back", () => {
  const app = appWith(FILES);
  const id = app.judge("scout", "retire");
  move(app, "scout.md", "team/finder.md", agentFile("scout", "Moved and edited."));
  expect(historyOf(app, "scout")).toMatchObject([{ id }]);
  expect(app.view(id).warnings.join()).toContain("has changed since it was judged");
  move(app, "team/finder.md", "scout.md", agentFile("scout"));
  app.yes(id);
  expect(fs.readdirSync(app.box.at(AGENTS))).not.toContain("scout.md");
});

it("keeps a moved agent in a limited audit, and a moved target from leaving", () => {
  const app = appWith(FILES);
  app.judge("guide", "keep");
  closeAudit(app.workspace);
  startAudit(app.workspace, { mode: "full", only: { label: "one", agentIds: [app.agentNamed("guide").id] } });
  app.judge("scout", "merge", { into: "guide" });
  move(app, "guide.md", "leader.md");
  expect(buildQueue(app.workspace).map(({ agent }) => agent.file)).toContain("leader.md");
  expect(() => app.judge("guide", "retire")).toThrow("scout is to be merged");
});

it("gives nothing to a namesake that was there all along, or that follows a removal", () => {
  const app = appWith({ ...FILES, [`${AGENTS}/old/scout.md`]: agentFile("scout", "Another.") });
  app.judge("scout.md", "keep");
  app.yes(app.judge("guide", "retire"));
  move(app, "scout.md", "second-guide.md", agentFile("guide"));
  expect([historyOf(app, "scout"), historyOf(app, "guide")]).toEqual([[], []]);
});

it("moves the entry when an applied edit gives the agent a name, and back on undo", () => {
  const app = appWith({ [`${AGENTS}/scout.md`]: "---\ndescription: Finds files.\n---\n\nLook.\n" });
  const id = app.judge("scout.md", "improve");
  const { changeId } = app.yes(id);
  expect(Object.entries(app.ledger())).toMatchObject([["scout", { verdict: "Improve", action: "applied" }]]);
  undoChange(app.workspace, changeId);
  expect(Object.entries(app.ledger())).toMatchObject([["scout.md", { verdict: "Improve", action: "pending" }]]);
});

it("moves the entry of an agent that was renamed before its decision", () => {
  const app = appWith(FILES);
  const id = app.judge("scout", "retire");
  move(app, "scout.md", "scout.md", agentFile("finder"));
  app.answer(id, "no");
  expect(Object.entries(app.ledger())).toMatchObject([["finder", { verdict: "Retire", action: "declined" }]]);
});

it("gives colliding names an entry each, which an answer does not mix up", () => {
  const app = appWith({ ...FILES, [`${AGENTS}/old/scout.md`]: agentFile("scout", "Another.") });
  const live = app.agentNamed("scout").file;
  const other = live === "scout.md" ? "old/scout.md" : "scout.md";
  app.judge(live, "keep");
  app.yes(app.judge(other, "retire"));
  expect(app.ledger()).toMatchObject({ scout: { verdict: "Keep" }, [`scout (${other})`]: { action: "applied" } });
});
