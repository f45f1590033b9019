import fc from "fast-check";
import { expect, it } from "vitest";
import { mapFences, readBlocks } from "./markdown";

const read = (text: string) =>
  readBlocks(text).map(({ kind, line, endLine, title }) => `${kind} ${line}-${endLine} ${title}`.trim());

it.each(["\n", "\r\n"])("gives each block its lines (%j)", (newline) => {
  const lines = ["# Top", "Do", "this:", "1. One", "```SH", "ls", "```", "| a |", "|---|", "| b |"];
  expect(read(lines.join(newline)).join(", ")).toBe(
    "heading 1-1 Top, paragraph 2-3, list 4-4, item 4-4, paragraph 4-4, fence 5-7 sh, table 8-10, row 8-8, row 10-10",
  );
});

it.each([
  ["inline code", "```js a``` is code\n# A", ["paragraph 1-1", "heading 2-2 A"]],
  ["a tag", "<rules>\n# A", ["paragraph 1-1", "heading 2-2 A"]],
  ["a divider", "Text\n---", ["paragraph 1-1"]],
  ["a lone carriage return", "a\rb\n# A", ["paragraph 1-1", "heading 2-2 A"]],
  ["indented text", "Text\n      # A\n      ```py\nx\n```", ["paragraph 1-1", "heading 2-2 A", "fence 3-5 py"]],
  ["a fence that leaves its item", "- ```sh\nls\n```\n# A", ["list 1-3", "item 1-3", "fence 1-3 sh", "heading 4-4 A"]],
  ["a fence in a template", "```md\n```sh\nls\n```\n# A\n```", ["fence 1-6 md"]],
  ["a quoted fence", "> ```sh\n> ls\n> ```", ["fence 1-3 sh"]],
  ["an unclosed fence", "```sh\nls", ["unclosed-fence 1-2 sh"]],
  ["one left open", "```sh\nls\n```py\n```\n# A", ["unclosed-fence 1-2 sh", "fence 3-4 py", "heading 5-5 A"]],
])("reads %s as it was meant", (_, text, blocks) => {
  expect(read(text)).toEqual(blocks);
});

it("reads 100,000 fences that never close", () => {
  expect(readBlocks("```sh\n".repeat(100_000))).toHaveLength(100_000);
});

it("finds the same fences from their marks alone as from the whole text", () => {
  const start = fc.constantFrom("", "", "", " ", "    ", "\t", "- ", "1. ", "> ", "> - ");
  const rest = fc.constantFrom(
    "",
    "",
    "```",
    "```",
    "```sh",
    "````md",
    "````",
    "~~~",
    "text",
    "a ``` b",
    "# A",
    "| a |",
  );
  const line = fc.tuple(start, rest).map((parts) => parts.join(""));
  fc.assert(
    fc.property(fc.array(line, { maxLength: 12 }), fc.constantFrom("\n", "\r\n"), (lines, newline) => {
      const text = `${lines.join(newline)}${newline}The end.`;
      const fences = readBlocks(text).filter(({ kind }) => kind.endsWith("fence"));
      expect([...new Set(mapFences(text).values())]).toEqual(fences);
    }),
    { seed: 1, numRuns: 3000 },
  );
});

it("parses a text once", () => {
  expect(readBlocks("# A")).toBe(readBlocks("# A"));
});
