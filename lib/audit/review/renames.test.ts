import fs from "node:fs";
import { expect, it } from "vitest";
import { agentFile } from "@/lib/testing/sandbox";
import { closeAudit, startAudit } from "../audits";
import { undoChange } from "../decide/recovery";
import { AGENTS, deskWith } from "../decide/testing/desk";
import { rescan } from "../rescan";
import { queueOf } from "./queue";
import { savedReviews } from "./stored";

const FILES = { [`${AGENTS}/scout.md`]: agentFile("scout"), [`${AGENTS}/guide.md`]: agentFile("guide") };
const historyOf = (desk, name) => savedReviews(desk.workspace, { agentId: desk.agentNamed(name).id });

function move(desk, from, to, text = desk.box.read(`${AGENTS}/${from}`)) {
  fs.rmSync(desk.box.at(AGENTS, from));
  desk.box.write(`${AGENTS}/${to}`, text);
  rescan(desk.workspace);
}

it("takes the reviews and the decision along with a file, there and back", () => {
  const desk = deskWith(FILES);
  const id = desk.judge("scout", "retire");
  move(desk, "scout.md", "team/finder.md", agentFile("scout", "Moved and edited."));
  expect(historyOf(desk, "scout")).toMatchObject([{ id }]);
  expect(desk.view(id).warnings.join()).toContain("has changed since it was judged");
  move(desk, "team/finder.md", "scout.md", agentFile("scout"));
  desk.yes(id);
  expect(fs.readdirSync(desk.box.at(AGENTS))).not.toContain("scout.md");
});

it("keeps a moved agent in a limited audit, and a moved target from leaving", () => {
  const desk = deskWith(FILES);
  desk.judge("guide", "keep");
  closeAudit(desk.workspace);
  startAudit(desk.workspace, { mode: "full", only: { label: "one", agentIds: [desk.agentNamed("guide").id] } });
  desk.judge("scout", "merge", { into: "guide" });
  move(desk, "guide.md", "leader.md");
  expect(queueOf(desk.workspace).map(({ agent }) => agent.file)).toContain("leader.md");
  expect(() => desk.judge("guide", "retire")).toThrow("scout is to be merged");
});

it("gives nothing to a namesake that was there all along, or that follows a removal", () => {
  const desk = deskWith({ ...FILES, [`${AGENTS}/old/scout.md`]: agentFile("scout", "Another.") });
  desk.judge("scout.md", "keep");
  desk.yes(desk.judge("guide", "retire"));
  move(desk, "scout.md", "second-guide.md", agentFile("guide"));
  expect([historyOf(desk, "scout"), historyOf(desk, "guide")]).toEqual([[], []]);
});

it("moves the entry when an applied edit gives the agent a name, and back on undo", () => {
  const desk = deskWith({ [`${AGENTS}/scout.md`]: "---\ndescription: Finds files.\n---\n\nLook.\n" });
  const id = desk.judge("scout.md", "improve");
  const { changeId } = desk.yes(id);
  expect(Object.entries(desk.ledger())).toMatchObject([["scout", { verdict: "Improve", action: "applied" }]]);
  undoChange(desk.workspace, changeId);
  expect(Object.entries(desk.ledger())).toMatchObject([["scout.md", { verdict: "Improve", action: "pending" }]]);
});

it("moves the entry of an agent that was renamed before its decision", () => {
  const desk = deskWith(FILES);
  const id = desk.judge("scout", "retire");
  move(desk, "scout.md", "scout.md", agentFile("finder"));
  desk.answer(id, "no");
  expect(Object.entries(desk.ledger())).toMatchObject([["finder", { verdict: "Retire", action: "declined" }]]);
});

it("gives colliding names an entry each, which an answer does not mix up", () => {
  const desk = deskWith({ ...FILES, [`${AGENTS}/old/scout.md`]: agentFile("scout", "Another.") });
  const live = desk.agentNamed("scout").file;
  const other = live === "scout.md" ? "old/scout.md" : "scout.md";
  desk.judge(live, "keep");
  desk.yes(desk.judge(other, "retire"));
  expect(desk.ledger()).toMatchObject({ scout: { verdict: "Keep" }, [`scout (${other})`]: { action: "applied" } });
});
