import fc from "fast-check";
import { expect, it } from "vitest";
import { findNearDuplicates } from "./near-duplicates";
import { collectTerms } from "./terms";

it.each([
  ["The C, C++ and C# of it", ["c", "c++", "c#"]],
  ["Café RÉSUMÉ — for you", ["café", "résumé"]],
  ["API設計書、검토자", ["api", "設計", "計書", "검토", "토자"]],
  ["「前端」，Привет → ui", ["前端", "привет", "ui"]],
  ["__proto__ constructor", ["proto", "constructor"]],
])("finds the terms of %j", (text, terms) => {
  expect([...collectTerms(text)]).toEqual(terms);
});

it("gives the index and the shared terms", () => {
  expect(findNearDuplicates(["Reviews Go code.", "", "Reviews the Rust code.", ""], 0.5)).toEqual([
    { a: 0, b: 2, similarity: 0.5, sharedTerms: ["reviews", "code"] },
  ]);
});

it("counts the words of delegation, and does not give them as a reason", () => {
  expect(findNearDuplicates(["Use for Go code.", "Use for Rust code."], 0.5)).toEqual([
    { a: 0, b: 1, similarity: 0.5, sharedTerms: ["code"] },
  ]);
});

it("finds what comparing every pair finds, at any threshold", () => {
  const text = fc.subarray("red green blue cyan pink grey teal gold lime plum".split(" "), { minLength: 1 });
  fc.assert(
    fc.property(fc.array(text, { maxLength: 15 }), fc.integer({ min: 1, max: 20 }), (sets, twentieths) => {
      const threshold = twentieths / 20;
      const expected = sets.flatMap((x, a) =>
        sets.flatMap((y, b) => {
          const index = x.filter((word) => y.includes(word)).length / new Set([...x, ...y]).size;
          return a < b && index >= threshold ? [`${a} ${b}`] : [];
        }),
      );
      const found = findNearDuplicates(
        sets.map((set) => set.join(" ")),
        threshold,
      );
      expect(found.map(({ a, b }) => `${a} ${b}`).sort()).toEqual(expected.sort());
    }),
  );
});

it("keeps about twenty pairs an agent where all are alike, and leaves none out", () => {
  const found = findNearDuplicates(Array(300).fill("One template"), 0.5);
  expect(found.length).toBeLessThanOrEqual(300 * 20);
  expect(new Set(found.flatMap(({ a, b }) => [a, b])).size).toBe(300);
});
