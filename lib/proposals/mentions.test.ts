import { describe, expect, it } from "vitest";
import { findMentions } from "./mentions";

const count = (name, line, isCode = false) => findMentions(name, line, isCode).length;

describe("a name that is an ordinary word", () => {
  it.each([
    "Use the planner agent first.",
    "Ask `planner` for steps.",
    "- **planner**: makes plans",
    "| planner | Plans |",
    "Ping @planner.",
    "Ping @agent-planner.",
    'Task(subagent_type="planner")',
    "agent: planner",
    "tools: Agent(tester, planner)",
    "claude --agent planner",
    "Delegate it to the planner.",
    "See agents/planner.md.",
    "まずplannerエージェントを使う",
  ])("counts in: %s", (line) => expect(count("planner", line)).toBe(1));

  it.each([
    "You are a careful planner.",
    "The query planner picks an index.",
    "Run `npm run planner`.",
    "Two planners met.",
    "Use the trip-planner agent.",
    "Use `other:planner`.",
    "See docs/planner.md.",
    "npm i @planner/core",
    'Say "planner" to begin.',
    "name: planner",
  ])("does not count in: %s", (line) => expect(count("planner", line)).toBe(0));

  it("counts in quotes in settings and hooks", () => {
    expect(count("planner", '"matcher": "planner"', true)).toBe(1);
  });
});

describe("a compound name", () => {
  it.each([
    ["Then code-checker runs, and code-checker.", 2],
    ["code-checker: reads diffs", 1],
    ["code-checker/reviewer", 1],
    ["code-checker-2 and my-code-checker and code-checkers", 0],
    ["Run /code-checker or skills/code-checker/SKILL.md", 0],
    ["[it](./code-checker.md), not docs/code-checker.md", 1],
    ["scripts/code-checker.sh", 0],
    ["kit:code-checker", 0],
  ])("in %j counts %i times", (line, times) => expect(count("code-checker", line)).toBe(times));
});
