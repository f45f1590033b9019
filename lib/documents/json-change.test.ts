import { expect, test } from "vitest";
import { changeJson } from "./json-change";

const set = { kind: "set", path: ["a", "b"], value: 1 };

test.each([
  ["", set, '{\n  "a": {\n    "b": 1\n  }\n}\n'],
  ['{\n  "a": { // why\n  }\n}', set, '{\n  "a": { // why\n    "b": 1\n  }\n}'],
  ['{\n  "z": 0 // why\n}', set, '{\n  "z": 0, // why\n  "a": {\n    "b": 1\n  }\n}'],
  ['{\n  "a": 1\n}', { kind: "remove", path: ["a"] }, "{}"],
  ['{\n  // why\n  "a": 1\n}', { kind: "remove", path: ["a"] }, "{\n  // why\n}"],
  ['{"a": [1, 2, 3]}', { kind: "remove", path: ["a", 1] }, '{"a": [1, 3]}'],
])("%j with %j is %j", (before, change, after) => {
  expect(changeJson("c.json", before, change)).toBe(after);
});
