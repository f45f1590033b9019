import { describe, expect, it } from "vitest";
import { findEmphasis, findProcedures } from "./constraints";

const numbered = (count: number, line: (number: number) => string) =>
  Array.from({ length: count }, (_, index) => line(index + 1)).join("\n");

describe("findProcedures", () => {
  it("counts a list's own items, not those nested in it", () => {
    expect(findProcedures(numbered(8, (n) => `${n}. Do\n   1. Detail`))).toEqual([{ line: 1, endLine: 16, steps: 8 }]);
  });

  it.each([(n: number) => `## Step ${n}: go`, (n: number) => `**Phase ${n}**`, (n: number) => `### 第${n}步`])(
    "follows named steps across the text between them",
    (label) => {
      expect(findProcedures(numbered(5, (n) => `${label(n)}\ntext`))).toEqual([{ line: 1, endLine: 9, steps: 5 }]);
    },
  );

  it("passes over short lists, lists that start again, and code", () => {
    const short = numbered(5, (n) => `${n}. Do`);
    expect(findProcedures(`${short}\n\n${short}\n~~~\n${numbered(9, (n) => `${n}. Do`)}\n~~~`)).toEqual([]);
  });
});

describe("findEmphasis", () => {
  it("reports a word from its third line on", () => {
    const body = "IMPORTANT: a\nThis is IMPORTANT, IMPORTANT\nimportant\n**IMPORTANT** c\nMANDATORY\nMANDATORY";
    expect(findEmphasis(body)).toEqual([{ word: "IMPORTANT", lines: [1, 2, 4] }]);
  });

  it("tells a severity from an order", () => {
    const grades = "- CRITICAL: data loss\n- LOW: style\nList CRITICAL first\n| CRITICAL | 0 |\n";
    expect(findEmphasis(grades)).toEqual([]);
    expect(findEmphasis(grades + "**CRITICAL**: stop\n".repeat(3))).toEqual([{ word: "CRITICAL", lines: [5, 6, 7] }]);
  });
});
