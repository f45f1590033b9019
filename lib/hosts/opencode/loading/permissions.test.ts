import fc from "fast-check";
import { expect, test } from "vitest";
import { lastRuleFinder, matches } from "./permissions";

test("the index finds the rule that a search from the end finds", () => {
  const action = fc.constantFrom("*", "bash", "edit", "ba*", "*t", "docs_get");
  const rules = fc.array(fc.record({ action, effect: fc.constantFrom("allow", "deny") }));
  const denies = (rule) => rule.effect === "deny";
  fc.assert(
    fc.property(rules, action, (all, wanted) => {
      const expected = all.findLast((rule) => denies(rule) && matches(rule.action, wanted));
      expect(lastRuleFinder(all)(wanted, denies)).toBe(expected);
    }),
  );
});
