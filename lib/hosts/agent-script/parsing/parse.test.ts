import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { positionAt } from "@/lib/model/base/text";
import { scanScript } from "../testing/scripts";
import { parse } from "./parse";
import { valuesOf, withOperands } from "./walk";

const inProcedure = (lines) => `topic a:\n  before_reasoning:\n${lines.replace(/^/gm, "    ")}\n`;
const problemsIn = (text) => parse(text).problems.map(({ start, message }) => [positionAt(text, start).line, message]);
const shapeOf = (node) => [node.key?.text ?? node.kind, ...node.children.map(shapeOf)];

function formulaOf({ kind, text, operands }) {
  return operands.length === 0 ? text : `(${text || kind} ${operands.map(formulaOf).join(" ")})`;
}

describe("valid text", () => {
  test.each([
    "a:\n\tb:\n\t\tc: 1\n\td: 2",
    "a:\n      b: 1\n   c: 2",
    'a:\n  "Input:query": string\n  available: boolean\n  set: string\n  run : string\n  if: string',
    "a:\n  b:|\n    text\n  c:->\n    | text\n  d:\n    | text\n  e: -> | text",
    'a:\n  b: mutable list[string] = ["x", "y",]\n  c: object = {"k": [1, -2.5e3], "l": {}}',
    'a:\n  b: [\n    "x", # first\n"y"\n  ]\n  c: 2025-01-31T09:00:00Z',
    'a:\n  b: "a # b \\" c \\\\" # comment\n  c:\n    "below"',
    "a:\n  b:\n    - Order.ContactId\n    - k: 1\n      l: 2\n    -\n      m: 3\n    - -1",
    "a:\n  b: @utils.transition to @subagent.c with x=1\n  c: @actions.d with y=..., z=2",
    "future_block name:\n  future_key: f(a, key=1)[0].b",
    "a:\n  b: |\n    one {! 1 +\n    2 } \\{! {x} it's \"open\n# aside\n    if this: goes on",
    inProcedure(
      'run @actions.a\n  with "In:b" = ..., to=1\n  set @variables.c = @outputs.if\n  transition to @topic.a',
    ),
    inProcedure("if a:\n  | x\n# aside\n\nelse if b is not None and \\\n  not c:\n  | y\nelse :\n  | z"),
    inProcedure("collect @variables.a\n  message: |\n    Which one?"),
    inProcedure("transition with a=1, to @topic.a"),
    "",
  ])("has no problem: %j", (text) => {
    expect(problemsIn(text)).toEqual([]);
  });

  test("nests by depth, with a tab as three columns", () => {
    expect(parse("a:\n\tb:\n    c: 1\n   d: 2").top.map(shapeOf)).toEqual([["a", ["b", ["c"]], ["d"]]]);
  });

  test("prose is never a statement or a comment", () => {
    const tree = parse(inProcedure("| First\n  if late: # say so\n\n  run along\nrun @actions.a"));
    expect(shapeOf(tree.top[0].children[0])).toEqual(["before_reasoning", ["prompt"], ["run"]]);
    expect(tree.comments).toEqual([]);
  });

  test.each([
    ["a or b and not c == 1 + 2", "(or a (and b (not (== c (+ 1 2)))))"],
    ["1 - 2 - -3", "(- (- 1 2) (- 3))"],
    ["a if b is not None else c", "(if a (is not b None) c)"],
    ["len(@variables.a.b[0]) > (1)", "(> (call len (index (b @variables.a) 0)) 1)"],
  ])("reads %s", (source, formula) => {
    expect(formulaOf(parse(`x: ${source}`).top[0].value)).toBe(formula);
  });
});

describe("broken text", () => {
  test.each([
    ['set @variables.a = "open', "not closed"],
    ["set @variables.a = 'b'", "double quotes"],
    ["set @variables.a = [1, 2", '"[" is not closed'],
    ["set @variables.a 1", 'Expected "="'],
    ["set @variables.a = 1, 2", "end of the line"],
    ["set @variables. = 1", "a name"],
    ["set @variables.a = 2 * 3", 'no "*" operator'],
    ["set @variables.a = {{value}}", "placeholder"],
    ["run", "line ends"],
    ["run @utils.transition to @topic.a", "takes an action"],
    ["transition @topic.a", 'Expected "to"'],
    ["with a", '"="'],
    ["available if a", '"when"'],
    ["if a = 1:", "=="],
    ["if a && b:", "Write and"],
    ["if a", '":"'],
    ["elif a:", '"else if"'],
    ["else:", 'follows no "if"'],
    ["Greet the caller", 'needs a "|"'],
    ["Note: brief", "among statements"],
    ['"stray"', "no key"],
    ["| Hello {!@variables.a, there", '"{!" is not closed'],
    ["| Hello {!}", "a value"],
    ["\u00a0run @actions.a", "U+00A0"],
  ])("%s is one problem, and the next line is read", (line, message) => {
    const text = inProcedure(`${line}\nrun @actions.next`);
    expect(problemsIn(text)).toEqual([[3, expect.stringContaining(message)]]);
    expect(parse(text).nodes.at(-1).value.text).toBe("@actions.next");
  });

  test.each([
    ["topic a\n  b: 1", 1, "colon"],
    ["a:\n  my-key: 1", 2, "cannot be a name"],
    ["a:\n  b: >-\n    folded words", 2, "YAML"],
    ["a:\n  b: 1\n  - 2", 3, "dashed"],
    ["a:\n  -1", 2, "space after"],
    ['a:\n  b: "x"\n    c: 1', 3, "nothing beneath"],
    ["run @actions.a", 1, "top level"],
    ["a:\n  b: mutible string", 2, "end of the line"],
  ])("%j", (text, line, message) => {
    expect(problemsIn(text)).toEqual([[line, expect.stringContaining(message)]]);
  });

  test.each([
    ["blocks", (depth) => Array.from({ length: depth }, (_, n) => `${" ".repeat(n)}a:`).join("\n")],
    ["brackets", (depth) => `a: ${"[".repeat(depth)}${"]".repeat(depth)}`],
    ["signs", (depth) => `a: ${"not ".repeat(depth)}b`],
    ["dashes", (depth) => `a:\n ${"- ".repeat(depth)}b`],
  ])("names the limit on nested %s, and reads on", (_, nested) => {
    expect(problemsIn(nested(64))).toEqual([]);
    const tree = parse(`${nested(2_000)}\nlast: 1`);
    expect(tree.problems.map(({ message }) => message)).toEqual([expect.stringContaining("limit of 64")]);
    expect(tree.top.at(-1).key.text).toBe("last");
  });

  test("a long sum does not overflow the stack", () => {
    expect(withOperands(parse(`a: ${"1+".repeat(50_000)}1`).top[0].value)).toHaveLength(100_001);
  });
});

describe("any input", () => {
  const words = `subagent start_agent config: variables: reasoning: actions: outputs: instructions: description: target:
    before_reasoning: if else set run with to transition available when linked a true 1 @variables.a @actions.a @topic.a
    @utils.transition : -> | > - = == + , . ... ( ) [ ] { } {! {{a}} " "a" ' \\ # é 😀`.split(/\s+/);
  const line = fc
    .tuple(
      fc.constantFrom("", " ", "  ", "\t", "    ", "\r"),
      fc.array(fc.constantFrom(...words, " "), { maxLength: 6 }),
    )
    .map(([indent, parts]) => indent + parts.join(parts.length % 3 ? " " : ""));
  const texts = fc.oneof(
    fc.string({ unit: "binary" }),
    fc.array(line, { maxLength: 25, size: "max" }).map((lines) => `subagent a:\n${lines.join("\n")}`),
  );

  test("parses, with every position inside the text and the nodes in order", () => {
    const property = fc.property(texts, (text) => {
      const { nodes, comments, problems } = parse(text);
      const spans = [...nodes, ...comments, ...problems, ...nodes.flatMap(valuesOf).flatMap(withOperands)];
      const outside = spans.filter(({ start, end = start }) => !(start >= 0 && start <= end && end <= text.length));
      expect(outside).toEqual([]);
      for (const starts of [nodes, comments].map((list) => list.map(({ start }) => start))) {
        expect(starts).toEqual(starts.toSorted((a, b) => a - b));
      }
    });
    fc.assert(property, { numRuns: 3_000 });
  });

  test("gets through every rule, with findings on lines that exist", () => {
    const property = fc.property(texts, (text) => {
      const lines = text.split("\n").length;
      expect(scanScript(text).findings.filter(({ line, column }) => line < 1 || line > lines || column < 1)).toEqual(
        [],
      );
    });
    fc.assert(property, { numRuns: 200 });
  });
});
