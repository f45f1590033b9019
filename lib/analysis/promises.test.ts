import { expect, it } from "vitest";
import type { Grant } from "@/lib/model/agents/agent";
import { brokenPromises } from "./promises";

const only = (...tools: string[]): Grant => ({ kind: "only", tools });
const allBut = (...except: string[]): Grant => ({ kind: "all", except });

it.each([
  ["A read-only critic.", only("Read", "Edit"), "read-only"],
  ["A read-only critic.", only("read", "patch"), "read-only"],
  ["Reports, and never modifies files.", allBut("Write"), "never modifies files"],
  ["読み取り専用の調査役。", allBut(), "読み取り専用"],
  ["Finds typos and fixes them.", only("Read", "Grep"), "fixes them"],
  ["Runs the unit tests.", only("Read", "Write"), "Runs the unit tests"],
  ["Searches the web for prices.", only("read"), "Searches the web"],
])("points at %j", (description, grant, promise) => {
  expect(brokenPromises(description, grant)).toEqual([{ promise, why: expect.any(String) }]);
});

it.each([
  ["A read-only critic.", only("Read", "Bash")],
  ["A read-only critic.", allBut("Write", "Edit")],
  ["A read-only critic.", allBut("edit")],
  ["Sets up read-only replicas.", allBut()],
  ["Runs the tests.", only("Bash(npm test:*)")],
  ["Use after you write code and run tests.", only("Read")],
  ["Reads logs; does not build or run tests.", only("Read")],
  ["Searches the web.", only("mcp__search__query")],
  ["Reads logs. <example>Runs the tests</example>", only("Read")],
])("accepts %j", (description, grant) => {
  expect(brokenPromises(description, grant)).toEqual([]);
});
