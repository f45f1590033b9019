import fc from "fast-check";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { simplePairsOf } from "./simple-yaml";

test("whatever the short cut accepts, the full parser reads the same way", () => {
  const piece = fc.oneof(
    { weight: 6, arbitrary: fc.constantFrom("a", "b c", "日本語", "True", "null", "true", "12", "07") },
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
  let accepted = 0;
  fc.assert(
    fc.property(fc.array(line, { minLength: 1, maxLength: 2 }), (lines) => {
      const pairs = simplePairsOf(lines.join(""));
      if (!pairs) return;
      accepted++;
      expect([...new Map(pairs.map(({ key, value }) => [key, value]))]).toEqual(
        Object.entries(parse(lines.join(""), { uniqueKeys: false })),
      );
    }),
    { numRuns: 5000 },
  );
  expect(accepted).toBeGreaterThan(500);
});
