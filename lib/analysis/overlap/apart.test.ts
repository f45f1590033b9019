import { expect, it } from "vitest";
import { areReviewerAndFixer, shareOnlyGenericWords } from "./apart";
import { readJob } from "./job";

const job = (name, description = "") => readJob({ name, description, body: "" });

it("takes general words for a shared job only within one role", () => {
  expect(shareOnlyGenericWords(job("code-analyst"), job("code-explorer"), ["code", "codebase"])).toBe(true);
  expect(shareOnlyGenericWords(job("code-scout"), job("code-explorer"), ["code", "codebase"])).toBe(false);
  expect(shareOnlyGenericWords(job("sql-analyst"), job("sql-explorer"), ["code", "sql"])).toBe(false);
});

it("does not take suggested fixes for fixing", () => {
  const reviewer = job("sql-reviewer", "Reviews queries.");
  expect(areReviewerAndFixer(reviewer, job("sql-checker", "Checks queries and suggests fixes."))).toBe(false);
  expect(areReviewerAndFixer(reviewer, job("sql-checker", "Checks and fixes queries."))).toBe(true);
});
