import { expect, test } from "vitest";
import { describeCost } from "./change";

test.each([
  [9, 19, "saves 1 description word (about 11 tokens)"],
  [9, 32, "saves 1 description word (about 2 tokens more)"],
  [12, 33, "adds 2 description words (about +3 tokens)"],
])("a change to %i words and %i tokens %s", (words, tokens, text) => {
  const change = { hosts: [], words: { before: 10, after: words }, tokens: { before: 30, after: tokens } };
  expect(describeCost(change)).toContain(text);
});
