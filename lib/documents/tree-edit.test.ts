import fc from "fast-check";
import { expect, test } from "vitest";
import { parseJsonc } from "@/lib/hosts/opencode/parsing/jsonc";
import { parseMarkdown } from "@/lib/hosts/opencode/parsing/markdown";
import { applyReplacements } from "@/lib/model/changes/edit";
import { decodeFile } from "@/lib/scan/disk";
import { memberOf } from "./tree";
import { addMembers, removeChildren, setValue } from "./tree-edit";

const json = (text) => parseJsonc({ path: "c", text, syntax: "json", isPrivate: false }, { variables: {} }).tree;
const yaml = (text) => parseMarkdown(decodeFile("a.md", Buffer.from(text), 0, 0)).tree;

const gap = fc.constantFrom("", " ", "\n  ", "\n\n\t", " /* keep, */ ", " // keep, }\n");
const objects = fc
  .tuple(
    fc.array(fc.tuple(gap, fc.constantFrom("1", '"a,}"', '{\n "x": [] }'), gap), { maxLength: 4 }),
    fc.boolean(),
    gap,
  )
  .map(([members, hasComma, last]) => {
    const texts = members.map(([before, value, after], index) => `${before}"k${index}": ${value}${after}`);
    return `{${texts.join(",")}${hasComma && members.length > 0 ? "," : ""}${last}}`;
  });
const commentsIn = (text) => text.split("keep").length;

test("removing any members leaves the others and every comment", () => {
  fc.assert(
    fc.property(objects, fc.nat(15), (text, mask) => {
      const tree = json(text);
      const leaving = tree.members.filter((_, index) => mask & (1 << index));
      const after = applyReplacements(text, removeChildren(tree, leaving));
      const kept = tree.members.filter((member) => !leaving.includes(member));
      expect(json(after)?.data).toEqual(Object.fromEntries(kept.map(({ key, node }) => [key, node.data])));
      expect(commentsIn(after)).toBe(commentsIn(text));
    }),
    { numRuns: 500 },
  );
});

test("added members come last, and nothing is taken away", () => {
  fc.assert(
    fc.property(objects, (text) => {
      const edits = addMembers(json(text), [["new", { on: true }]]);
      const after = json(applyReplacements(text, edits));
      expect(Object.entries(after.data)).toEqual([...Object.entries(json(text).data), ["new", { on: true }]]);
      expect(edits.every(({ start, end }) => start === end)).toBe(true);
    }),
    { numRuns: 300 },
  );
});

test.each([
  ['{\n  "a": 1,\n  "b": 2\n}', "b", '{\n  "a": 1\n}'],
  ['{ "a": 1, "b": 2 }', "b", '{ "a": 1 }'],
  ['{ "a": 1, "b": 2 }', "a", '{ "b": 2 }'],
  ['{\n  "a": 1, // why\n  "b": 2,\n}', "b", '{\n  "a": 1, // why\n}'],
])("%j without %s is %j", (text, key, want) => {
  const tree = json(text);
  expect(applyReplacements(text, removeChildren(tree, [memberOf(tree, key)]))).toBe(want);
});

test.each([
  ["Body\n", ["a"], "---\na: x\n---\nBody\n"],
  ["---\n---\nBody\n", ["a"], "---\na: x\n---\nBody\n"],
  ["---\nb: 1 # why\n---\n", ["a"], "---\nb: 1 # why\na: x\n---\n"],
  ["---\na: >\n  one\n  two\n\nb: 1\n---\n", ["a"], "---\na: x\n\nb: 1\n---\n"],
  ["---\na: one: two\nb: 1\n---\n", ["a"], "---\na: x\nb: 1\n---\n"],
  [
    "---\nb:\n    c: 1 # why\n    # more\n\nd: 2\n---\n",
    ["b", "a"],
    "---\nb:\n    c: 1 # why\n    a: x\n    # more\n\nd: 2\n---\n",
  ],
  ["---\nb: {c: 1}\n---\n", ["b", "a"], '---\nb: {c: 1, "a": "x"}\n---\n'],
])("in the Markdown %j, setting %j gives %j", (text, keys, want) => {
  expect(applyReplacements(text, setValue(yaml(text), keys, "x"))).toBe(want);
});

test("any text survives as a frontmatter value", () => {
  const pieces = fc.array(fc.constantFrom("a", " ", "\n", "---", ": ", " #", '"', "'", "\\", "é", "x".repeat(50)));
  fc.assert(
    fc.property(pieces, (parts) => {
      const text = "---\na: 1\nb: 2\n---\nBody\n";
      const after = applyReplacements(text, setValue(yaml(text), ["a"], parts.join("")));
      expect(yaml(after)?.data).toEqual({ a: parts.join(""), b: 2 });
    }),
  );
});
