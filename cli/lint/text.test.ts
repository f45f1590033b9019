import { expect, test } from "vitest";
import { sandbox } from "@/lib/testing/sandbox";
import { paintFor, plain } from "../colour";
import { reportContext } from "./context";
import { cutExcerpt } from "./excerpt";
import { sarifReport } from "./sarif";
import { idRanges, textReport } from "./text";

test.each([
  ["name: x", 7, 6],
  ["\tname: x", 8, 8],
  ["説明: x", 5, 6],
  ["e\u0301: x", 5, 3],
  ["\u001b: x", 4, 8],
  ["short", 99, 5],
])("the caret under %j, column %i, is %i cells in", (line, column, indent) => {
  expect(cutExcerpt(line, column).indent).toBe(indent);
});

test("a long line is cut around the column", () => {
  const { text, indent } = cutExcerpt(`${"a".repeat(5000)}X${"b".repeat(5000)}`, 5001);
  expect([text[indent], text.length]).toEqual(["X", 102]);
});

test("ids are folded into ranges", () => {
  const ids = ["ASV-STR-001", "ASV-STR-002", "ASV-STR-003", "ASV-STR-007", "ASV-RUN-009", "agent-script/syntax"];
  expect(idRanges(ids)).toBe("agent-script/syntax, RUN-009, STR-001..003, 007");
});

test.each([
  [true, {}, "\u001b[31m\\u001b\u001b[39m"],
  [true, { NO_COLOR: "1" }, "\\u001b"],
  [true, { TERM: "dumb" }, "\\u001b"],
  [false, {}, "\\u001b"],
])("on a terminal: %s, with %j", (isTTY, variables, painted) => {
  expect(paintFor({ isTTY }, { variables })("\u001b", "red")).toBe(painted);
});

test("an accepted finding is shown with its reason, and its check is not called passed", () => {
  const context = reportContext(sandbox().environment, plain);
  const { id: rule, group } = context.rules.get("ASV-RUN-010");
  const accepted = [{ rule, severity: "warning", path: "a.agent", line: 3, column: 1, message: "M.", because: "Why." }];
  const checks = [
    { rule, group, outcome: "passed" },
    { rule: "ASV-STR-001", group, outcome: "not-applicable" },
    { rule: "ASV-STR-002", group, outcome: "not-checked" },
  ];
  const empty = { findings: [], notChecked: [], unreadable: [], problems: [], facts: {} };
  const result = {
    ...empty,
    reviewedFiles: ["a.agent"],
    accepted,
    excluded: [],
    checklists: [{ path: "a.agent", checks, accepted }],
  };

  const text = textReport(result, context);
  expect(text).toContain("\n    not applicable STR-001; not checked STR-002\n");
  expect(text).toContain("3:1  accepted  [ASV-RUN-010] M.\n      = Because: Why.");
  expect(sarifReport(result, context).runs[0].results).toMatchObject([
    { ruleId: rule, suppressions: [{ kind: "inSource", justification: "Why." }] },
  ]);
});
