import { expect, it } from "vitest";
import { citedLines } from "./cited-lines";

it.each([
  ["Line 23 sets a floor of 80.", [23]],
  ["lines 4, 9 and 12-14, and line 4 again", [4, 9, 12, 13, 14]],
  ["Line 7, 80% or more", [7]],
  ["Lines 1-9999 are too long", [1]],
  ["A pipeline 3 steps long, of 40 lines", []],
])("%s", (evidence, lines) => expect(citedLines(evidence)).toEqual(lines));
