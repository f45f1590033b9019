import fc from "fast-check";
import { expect, it } from "vitest";
import { applyReplacements } from "@/lib/model/changes/edit";
import { addIfClear, narrow } from "./combine";

const replace = (start, end, text) => ({ kind: "replace", path: "a", start, end, text });
const diskWith = (text) => ({ read: () => ({ ok: true, text }) });

it("takes a group whole or not at all, and a repeated edit once", () => {
  const edits = [replace(0, 4, "x")];
  expect(addIfClear(edits, [replace(8, 9, "y"), replace(3, 5, "z")])).toBe(false);
  expect(addIfClear(edits, [replace(0, 4, "x"), replace(4, 4, "y")])).toBe(true);
  expect(edits).toEqual([replace(0, 4, "x"), replace(4, 4, "y")]);
});

it("narrows a rewrite to the lines that change", () => {
  expect(narrow(replace(0, 5, "A\nb\nC"), diskWith("a\nb\nc"))).toEqual([replace(0, 2, "A\n"), replace(4, 5, "C")]);
});

it("narrows without changing the result", () => {
  const text = fc.string({ unit: fc.constantFrom("a", "b", "\n") });
  const property = fc.property(text, text, (before, after) => {
    const file = `<${before}>`;
    expect(applyReplacements(file, narrow(replace(1, 1 + before.length, after), diskWith(file)))).toBe(`<${after}>`);
  });
  fc.assert(property);
});
