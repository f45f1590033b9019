import { expect, test } from "vitest";
import { agentFile, sandbox } from "@/lib/testing/sandbox";
import { workspaceOf } from "@/lib/testing/workspace";
import { gatherClues } from "../review/clues";
import { summarize } from "../summary";
import { readStandings } from "./standings";

const LEDGER = "home/.claude/stocktake/results.json";

function afterRetiring(body, action) {
  const box = sandbox({ "home/.claude/agents/fixer.md": agentFile("fixer", "Mends builds.", body) });
  const workspace = workspaceOf(box);
  const [agent] = workspace.scan.agents;
  const judge = () => {
    const fixer = { ...readStandings(workspace).describeText(agent), verdict: "Keep" };
    box.write(LEDGER, JSON.stringify({ agents: { fixer, planner: { verdict: "Retire", action } } }));
  };
  judge();
  return { workspace, agent, judge, cause: () => summarize(workspace).rows[0].needsReview };
}

test("an agent that names a removed one comes back once, with the line under question 6", () => {
  const { workspace, agent, judge, cause } = afterRetiring("For new features, use `planner`.", "applied");
  expect(cause()).toBe("broken-reference");
  expect(gatherClues(workspace, agent).currency).toMatchObject([
    { place: { line: 6 }, text: expect.stringContaining("planner") },
  ]);
  judge();
  expect(cause()).toBeNull();
});

test.each([
  ["the ordinary word", "Read the query planner output.", "applied"],
  ["a removal that was declined", "For new features, use `planner`.", "declined"],
])("%s brings nobody back", (_, body, action) => {
  expect(afterRetiring(body, action).cause()).toBeNull();
});
