import { expect, test } from "vitest";
import { lintChange } from "@/lib/scan/change/lint-change";
import { repository } from "@/lib/testing/repository";
import { agentFile } from "@/lib/testing/sandbox";
import { describeCost } from "./change";

test.each([
  [9, 19, "saves 1 description word (about 11 tokens)"],
  [9, 32, "saves 1 description word (about 2 tokens more)"],
  [12, 33, "adds 2 description words (about +3 tokens)"],
])("a change to %i words and %i tokens %s", (words, tokens, text) => {
  const change = { hosts: [], words: { before: 10, after: words }, tokens: { before: 30, after: tokens } };
  expect(describeCost(change)).toContain(text);
});

test("a description that is not listed is not said to stay the same", () => {
  // One key that it does not know keeps an agent out of Gemini's listing.
  const unlisted = (description) => agentFile("a", description, "Look.", "color: red\n");
  const describeEdit = (others) => {
    const box = repository({ ".gemini/agents/a.md": unlisted("Finds."), ...others });
    box.put(".gemini/agents/a.md", unlisted("Finds code."));
    return describeCost(lintChange(["."], { base: "HEAD" }, box.environment).change);
  };
  expect(describeEdit({ ".claude/agents/b.md": agentFile("b") })).toMatch(/Gemini CLI: None of the agents is listed/);
  expect(describeEdit({ ".gemini/agents/b.md": agentFile("b") })).toMatch(/leaves out 1 changed description/);
});
