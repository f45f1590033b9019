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
  ["a: 1\nb: one: two", 3, "Nested mappings"],
  ["a: 1\na: 2", 3, "written twice"],
  ["a: 1\nb: *c", 3, "not in quotes"],
  ["a: 1\n...\nb: 2", 4, "second YAML document"],
  ["- a", 2, "not a map"],
  ["a: &a [*a]", 2, "over the limit"],
])("%j fails on line %i", (yaml, line, cause) => {
  const { fault } = parse(`---\n${yaml}\n---\n`);
  expect([positionOf(fault.at).line, fault.cause]).toEqual([line, expect.stringContaining(cause)]);
});
