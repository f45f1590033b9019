import { expect, test } from "vitest";
import { agentFile } from "@/lib/testing/sandbox";
import { AGENTS, appAt, appWith } from "../decide/testing/app";
import { reviewView } from "../views/review";
import { orderQueue } from "./order";
import { buildQueue } from "./queue";

const FILES = {
  [`${AGENTS}/flagged.md`]: agentFile("flagged", "Reviews.", "Only report findings with confidence above 80%."),
  [`${AGENTS}/wordy.md`]: agentFile("wordy", "It is a b c d e f."),
  [`${AGENTS}/dense.md`]: agentFile("dense", "設計文書を読み、矛盾と抜けを指摘する。".repeat(4)),
};
const listQueue = ({ workspace }) => buildQueue(workspace).map(({ agent }) => agent.name);

test("the queue can lead with tokens, not words, and keeps that order after a restart", () => {
  const app = appWith(FILES);
  expect(listQueue(app)).toEqual(["flagged", "wordy", "dense"]);
  orderQueue(app.workspace, "tokens");
  expect(listQueue(appAt(app.box))).toEqual(["dense", "wordy", "flagged"]);
});

test("the time left follows the reviewer's pace, without their breaks", () => {
  const others = ["a", "b", "c"].map((name) => [`${AGENTS}/${name}.md`, agentFile(name)]);
  const app = appWith({ ...FILES, ...Object.fromEntries(others) });
  const start = Date.now();
  const estimates = Object.entries({ a: 0, b: 2, c: 120, wordy: 124 }).map(([name, minute]) => {
    app.workspace.now = () => start + minute * 60_000;
    app.judge(name, "keep");
    return reviewView(app.workspace, app.agentNamed("dense").id).queue.minutesLeft;
  });
  expect(estimates).toEqual([null, null, null, 6]);
});

test("a launch that finds no agent is more to look at than one order to hold findings back", () => {
  const lead = agentFile("lead", "Leads.", 'Call Agent(subagent_type="gone-agent") first.');
  expect(listQueue(appWith({ ...FILES, [`${AGENTS}/lead.md`]: lead }))[0]).toBe("lead");
});
