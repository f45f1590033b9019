import { expect, it } from "vitest";
import { readOutline } from "./outline";

const BODY = [
  "# Top",
  "",
  "## One ##",
  "````md",
  "```",
  "# inside",
  "```",
  "````",
  "",
  "### C#",
  "text",
  "",
  "## Two",
  "#tag",
];

it.each(["\n", "\r\n"])("closes each section with its subsections, and skips code (%j)", (newline) => {
  expect(readOutline(BODY.join(newline))).toEqual([
    { line: 1, endLine: 14, level: 1, title: "Top" },
    { line: 3, endLine: 11, level: 2, title: "One" },
    { line: 10, endLine: 11, level: 3, title: "C#" },
    { line: 13, endLine: 14, level: 2, title: "Two" },
  ]);
});

it("starts no section inside a tag's indented text", () => {
  expect(readOutline("<format>\n    ## Summary\n</format>")).toEqual([]);
});

it("does not take inline code for a fence", () => {
  expect(readOutline("```inline``` code\n# Title")).toHaveLength(1);
});
