import fc from "fast-check";
import { load, YAML11_SCHEMA } from "js-yaml";
import { expect, test } from "vitest";
import { loadAgent } from "../loading/loader";
import { contentRefusal, nameRefusal, renderAgent } from "./scaffold";

const refusalOf = (more) => {
  const request = { name: "scout", description: "Finds things.", ...more };
  return contentRefusal(request, renderAgent(request));
};

test("writes bare values, the instance and a skeleton", () => {
  const request = { name: "scout", description: "Finds things.", tools: " Read,, Grep ,", model: "haiku" };
  const text = renderAgent({ ...request, instance: "codex" });
  expect(text).toMatch(
    /^---\nname: scout\ndescription: Finds things\.\ntools: Read, Grep\nmodel: haiku\n---\n\nDefault instance: codex\n\n## /,
  );
  expect(text.match(/^## .*/gm)).toEqual([
    "## When to use",
    "## When not to use",
    "## How to work",
    "## What to return",
  ]);
});

test("leaves out blank tools, since an empty key would grant none", () => {
  const text = renderAgent({ name: "scout", description: "Finds things.", tools: " , ", model: "", instance: " " });
  expect(text).not.toMatch(/tools:|model:|Default instance/);
});

const TROUBLE = [
  "---",
  "-",
  ": ",
  " #",
  '"',
  "'",
  "\\",
  "n",
  "\n",
  "\r\n",
  "\t",
  " ",
  "|",
  ">",
  "*",
  "[",
  "{",
  "&",
  "!",
];
const WORDS = ["null", "yes", "1e3", "\u0000", "\u0085", "\u2028", "\ufeff", "日本語", "😀", "\ntools: Bash\n"];

test("any description loads as given, in our loader and in strict YAML", () => {
  const piece = fc.oneof(fc.constantFrom(...TROUBLE, ...WORDS), fc.string({ unit: "binary", maxLength: 4 }));
  const descriptions = fc.array(piece, { maxLength: 8 }).map((pieces) => pieces.join(""));
  const names = fc.oneof(
    fc.stringMatching(/^[a-z0-9]([a-z0-9-]{0,8}[a-z0-9])?$/),
    fc.constantFrom("a---b", "true", "007"),
  );
  const toolLists = fc.subarray(["Read", "Bash(git diff *)", "mcp__docs__*", "Agent(a, b)", "Bash(x --- #y: z)"]);

  const property = fc.property(names, descriptions, toolLists, (name, description, tools) => {
    const request = { name, description, tools: tools.join(",") };
    const text = Buffer.from(renderAgent(request)).toString();
    if (description.trim() === "" || description.includes("\\n")) {
      expect(contentRefusal(request, text)).toMatch(/is empty|line break/);
      return;
    }
    expect(nameRefusal(name) ?? contentRefusal(request, text)).toBeNull();
    const loaded = loadAgent(text);
    expect(loaded).toMatchObject({ skip: null, name, description, tools: { allowed: tools.length ? tools : null } });
    expect(load(text.split("---")[1], { schema: YAML11_SCHEMA })).toMatchObject({ name, description });
  });
  fc.assert(property, { numRuns: 500 });
});

test.each(["", "Scout", "-a", "a-", "a_b", "a b", "../a", "a\n", "é", "a".repeat(201)])(
  "refuses the name %j",
  (name) => {
    expect(nameRefusal(name)).not.toBeNull();
  },
);

test.each([
  [{ tools: "Read Bash" }, 'would read the tools as ["Read","Bash"]'],
  [{ tools: "Read, *" }, 'would read the tools as ["*"]'],
  [{ instance: "a\n# b" }, "on one line"],
  [{ description: "word ".repeat(250_000) }, "over 1 MB"],
])("refuses, with the cause, what would not load as asked: %#", (more, cause) => {
  expect(refusalOf(more)).toContain(cause);
});

test("a star alone stands for all tools", () => {
  expect(refusalOf({ tools: "*" })).toBeNull();
});
