import { expect, test } from "vitest";
import { agentFile, sandbox, scanOf } from "@/lib/testing/sandbox";

test("naming .opencode leaves the project's Claude Code agents out", () => {
  const box = sandbox({
    "project/.claude/agents/scout.md": agentFile("scout"),
    "project/.opencode/agents/writer.md": "---\ndescription: Writes.\nmode: subagent\n---\nWrite.\n",
  });
  expect(scanOf(box, { dir: ".opencode" }).agents.map(({ name }) => name)).toEqual(["writer"]);
  expect(scanOf(box, { dir: "." }).agents.map(({ name }) => name)).toEqual(["scout", "writer"]);
});

test("a file one byte over the limit is not said to be at it", () => {
  const { unreadable } = scanOf(sandbox({ "home/.claude/agents/big.md": "x".repeat(2 ** 20 + 1) }));
  expect(unreadable[0].message).toContain("At 1.1 MB it is over the limit of 1 MB");
});

test("in a file of many agents, each gets the findings on its own lines", () => {
  const blocks = Array.from({ length: 12 }, (_, index) => `subagent s${index}:\n    description: "The same words"\n`);
  const { agents } = scanOf(sandbox({ "project/many.agent": blocks.join("") }), { dir: "." });
  const linesOf = ({ findings }) => findings.filter(({ rule }) => rule === "ASV-QLT-003").map(({ line }) => line);
  expect(linesOf(agents.find(({ name }) => name === "s7"))).toEqual([16]);
});
