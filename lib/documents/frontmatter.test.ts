import { expect, test } from "vitest";
import { applyReplacements } from "@/lib/model/changes/edit";
import { parseFrontmatter } from "./frontmatter";
import { childOf, positionOf } from "./tree";
import { setValue } from "./tree-edit";

const parse = (text) => parseFrontmatter({ path: "a.md", text });

test("a host without quirks reads, positions and edits its file", () => {
  const text = "---\nname: a # why\ntools:\n  - read\n---\n\nGo.\n";
  const { tree, body } = parse(text);
  expect(tree.data).toEqual({ name: "a", tools: ["read"] });
  expect(positionOf(childOf(tree, "tools").items[0])).toEqual({ line: 4, column: 5 });
  expect(body).toMatchObject({ firstLine: 7, text: "Go." });
  expect(applyReplacements(text, setValue(tree, ["name"], "b"))).toBe(text.replace("a #", "b #"));
});

test.each([
  ["a: 1\nb: one: two", 3, "holds a colon"],
  ['a: "open\nb: 1\nc: 2', 2, "not closed"],
  ["a: [x,\n  y\nb: 1", 2, "not closed"],
  ["a: one\ntwo\nthree\nb: 1", 3, "neither a key nor indented"],
  ["a: one\n  b: 1", 3, "not indented like"],
  ["a: @user", 2, "starts with @"],
  ["a: [WIP] Reviews", 2, "starts with ["],
  ["a: - item", 2, "starts with -"],
  ["a: 'It's fine'", 2, "follows the closing quote"],
  ["a: > text", 2, "belongs on the next line"],
  ["a: 1\na: 2", 3, "written twice"],
  ["a: 1\nb: *c", 3, "not in quotes"],
  ["a: 1\n...\nb: 2", 4, "second YAML document"],
  ["- a", 2, "not a map"],
  ["a: &a [*a]", 2, "over the limit"],
])("%j fails on line %i", (yaml, line, cause) => {
  const { fault } = parse(`---\n${yaml}\n---\n`);
  expect([positionOf(fault.at).line, fault.cause]).toEqual([line, expect.stringContaining(cause)]);
});

test.each([
  ["plain # note", "plain", "plain"],
  ['"a\\tb" # note', '"a\\tb"', "a\tb"],
  ["&anchor !!str 12", "12", "12"],
  ["|- # note\n  one\n  two\n", "|- # note\n  one\n  two", "one\ntwo"],
  ["\t[x,\ty, ] # ]", "[x,\ty, ]", ["x", "y"]],
  ["[x: 1, # ]\n  { y }]", "[x: 1, # ]\n  { y }]", [{ x: 1 }, { y: null }]],
  ["\n  - x\n  # - y\n  -", "- x\n  # - y\n  -", ["x", null]],
  ["bell\u0007", "bell\u0007", "bell\u0007"],
  ["", "", null],
])("the value of a: %j is placed and read", (written, placed, data) => {
  const text = `---\na: ${written}\nb: 1\n---\n`;
  const node = childOf(parse(text).tree, "a");
  expect([text.slice(node.start, node.end), node.data]).toEqual([placed, data]);
});

test("an alias has the value of the last anchor above it, and a place of its own", () => {
  const text = "---\na: &x [&y 1]\nb: &y 2\nc: *x\nd: *y\n---\n";
  const { tree } = parse(text);
  expect(tree.data).toEqual({ a: [1], b: 2, c: [1], d: 2 });
  expect(positionOf(childOf(tree, "c"))).toEqual({ line: 4, column: 4 });
});

test.each([
  ["a: &x old\nb: *x", "a: &x new\nb: *x"],
  ["? a\n: old", "? a\n: new"],
  ["a: # why\n  old", "a: # why\n  new"],
  ["a: | # why\n  # old", "# why\na: new"],
  ["a:\n  - x # one\n  # two\n  - y", "# one\n# two\na: new"],
  ["a:\nb: 1", "a: new\nb: 1"],
])("setting a value in %j keeps what is not the value", (before, after) => {
  const text = `---\n${before}\n---\n`;
  expect(applyReplacements(text, setValue(parse(text).tree, ["a"], "new"))).toBe(`---\n${after}\n---\n`);
});
