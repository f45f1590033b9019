import { expect, it } from "vitest";
import { jsonSyntax } from "./json-syntax";

const BEFORE = '{\n  "rules": {\n    "a": 1, // first\n    "b": 2\n  }\n}\n';
const REORDERED = '{\n  "rules": {\n    "b": 2,\n    "a": 1 // first\n  }\n}\n';
const reset = (today) =>
  jsonSyntax.reverse("c.jsonc", today, { kind: "reset", path: ["rules"], from: ["rules"] }, BEFORE);

it("puts an earlier order back, unless that would lose a comment written since", () => {
  expect(reset(REORDERED)).toBe(BEFORE);
  expect(() => reset(REORDERED.replace("2,", "2, // mine"))).toThrow(/c\.jsonc:2: Undoing would lose a comment/);
});
