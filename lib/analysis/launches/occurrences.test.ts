import { describe, expect, it } from "vitest";
import { compileNames } from "./names";
import { findOccurrences } from "./occurrences";
import { compileSyntax } from "./syntax";

const dispatch = compileSyntax({
  parameters: ["subagent_type"],
  calls: ["Agent", "Task"],
  prefixes: ["@agent-", "--agent "],
  fields: ["agent"],
});
const names = compileNames(["planner", "planner.md", "code-checker", "code-checker.md", "code-checker-pro", "調査員"]);
const standings = (text) => findOccurrences(text, names, dispatch).map(({ standing }) => standing);

const CASES = {
  dispatched: [
    'Task(subagent_type="planner")',
    '{ "subagent_type": "kit:planner" }',
    "subagent_type: Code_Checker",
    "agent: planner",
    "tools: Agent(tester, planner)",
    "claude --agent planner",
    "Ping @agent-planner.",
  ],
  ordered: [
    "Use the planner agent first.",
    "Ask `planner` for steps.",
    "Delegate it to the planner.",
    "Hand off to: planner (when a plan is due).",
    "Spawn planner to split the work.",
    "Launch the Code Checker agent.",
    "When the tests pass and nothing else is open, please use the\ncode-checker on the diff.",
    "Run `test-writer`, `doc-writer` and `code-checker`.",
    "Launch these agents in parallel:\n\n- code-checker: reads the diff",
    "## Delegation\n\n| Work | Who |\n|---|---|\n| Diffs | code-checker |",
    "Never commit without first running the code-checker agent.",
    "Don't merge until running `code-checker`.",
    "code-checker MUST BE USED before a merge.",
    "まずplannerエージェントを使う",
    "调用 code-checker 检查代码",
    "`調査員` に依頼する",
  ],
  assigned: ["**Executor**: code-checker", "diffs → code-checker", "2. code-checker"],
  named: [
    "## Our agents\n\n- **planner**: makes plans",
    "| planner | Plans |",
    "You can spawn agents (Explore, code-checker, etc.)",
    "Never invoke code-checker here.",
    "Fix it without running the code-checker agent.",
    "Do it yourself instead of `planner`.",
    "You are spawned by code-checker.",
    "Use small commits. The code-checker likes them.",
    "disallowedTools: Agent(planner)",
    "See agents/planner.md.",
    "[it](./code-checker.md), not docs/code-checker.md",
  ],
  doubtful: [
    "You are a careful planner.",
    "The query planner picks an index.",
    "Run `npm run planner`.",
    "Launch planner builds nightly.",
    "npm i @planner/core",
    "name: code-checker",
    "Run /code-checker first.",
    "Use the `code-checker` skill.",
  ],
};

describe.each(Object.entries(CASES))("%s", (standing, texts) => {
  it.each(texts)("%j", (text) => expect(standings(text)).toEqual([standing]));
});

it.each([
  "Two planners met.",
  "Use the trip-planner agent.",
  "code-checker-2 and my-code-checker",
  "See docs/planner.md and scripts/code-checker.sh.",
  "Any code checker will do.",
])("finds no name in %j", (text) => expect(standings(text)).toEqual([]));

it("takes the longest name, with its qualifier and its place", () => {
  expect(findOccurrences("One.\nAsk kit:code-checker-pro.", names, dispatch)).toMatchObject([
    { folded: "code-checker-pro", qualifier: "kit:", line: 2, start: 13, end: 29 },
  ]);
});
