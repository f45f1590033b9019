import { expect, test } from "vitest";
import { agentFile, sandbox } from "@/lib/testing/sandbox";
import { workspaceOf } from "@/lib/testing/workspace";
import { gatherClues } from "../review/clues";
import { overlapView } from "./overlap";

const CHINESE = "审查代码的质量安全性和可维护性并且在每次修改之后给出具体的改进建议以及需要补充的测试用例和文档说明";
const ENGLISH = "Tunes slow Postgres queries and their indexes.";

test("Overlap and question 1 rank by tokens, where a long description is one word", () => {
  const descriptions = { "pg-a": ENGLISH, "pg-b": ENGLISH, "zh-a": CHINESE, "zh-b": CHINESE };
  const files = Object.entries(descriptions).map(([name, text]) => [
    `home/.claude/agents/${name}.md`,
    agentFile(name, text),
  ]);
  const workspace = workspaceOf(sandbox(Object.fromEntries(files)));
  const agent = workspace.scan.agents.find(({ name }) => name === "zh-a");
  const { clusters } = overlapView(workspace, { page: 1, showIntended: false });
  expect(clusters.map(({ members }) => members[0].description)).toEqual([CHINESE, ENGLISH]);
  expect(clusters[0].savingTokens).toBe(agent.listingTokens);
  expect(gatherClues(workspace, agent).residency[0].text).toMatch(
    /^1 word, .* number 1 of 4 by tokens, and 3\d% of all/,
  );
});
