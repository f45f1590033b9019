import fc from "fast-check";
import { expect, test } from "vitest";
import { parse, parseDocument } from "yaml";
import { colonInTextAt, simplePairsOf } from "./simple-yaml";

function frontmatters() {
  const piece = fc.oneof(
    { weight: 6, arbitrary: fc.constantFrom("a", "b c", "日本語", "True", "null", "true", "12", "07", "a: b", "\\n") },
    { weight: 3, arbitrary: fc.constantFrom(...` :#"'\\[],&*|-\t\r\u00a0\u0085\u2028\u3000\ufeff`) },
    { weight: 1, arbitrary: fc.string({ unit: "binary", maxLength: 2 }) },
  );
  const text = fc.array(piece, { maxLength: 4 }).map((pieces) => pieces.join(""));
  const gap = fc.constantFrom("\n  ", "\n  ", "\n\n  ", "\n   ", "\n ", "\n");
  const value = fc.oneof(
    text,
    text.map((each) => `"${each}"`),
    text.map((each) => `["a", ${each}]`),
    text.map((each) => `\n  - a\n  - ${each}`),
    fc.tuple(fc.constantFrom("|\n  ", "|-\n  "), text, gap, text).map((parts) => parts.join("")),
  );
  const line = fc
    .tuple(fc.constantFrom("name", "max-turns", "Null", "constructor"), value)
    .map((pair) => `${pair.join(": ").replace(": \n", ":\n")}\n`);
  return fc.array(line, { minLength: 1, maxLength: 2 }).map((lines) => lines.join(""));
}

test("whatever the short cut accepts, the full parser reads the same way", () => {
  let accepted = 0;
  fc.assert(
    fc.property(frontmatters(), (source) => {
      const pairs = simplePairsOf(source);
      if (!pairs) return;
      accepted++;
      expect([...new Map(pairs.map(({ key, value }) => [key, value]))]).toEqual(
        Object.entries(parse(source, { uniqueKeys: false })),
      );
    }),
    { numRuns: 5000 },
  );
  expect(accepted).toBeGreaterThan(500);
});

test("whatever the short cut refuses, the full parser first objects to on the same line", () => {
  let refused = 0;
  fc.assert(
    fc.property(frontmatters(), (source) => {
      const offset = colonInTextAt(source);
      if (offset === null) return;
      refused++;
      const [error] = parseDocument(source, { uniqueKeys: false }).errors;
      expect(error.linePos[0].line).toBe(source.slice(0, offset).split("\n").length);
    }),
    { numRuns: 5000 },
  );
  expect(refused).toBeGreaterThan(25);
});
