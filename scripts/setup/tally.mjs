import fs from "node:fs";

/** @typedef {{ passed: number, failed: number }} Tally */

/**
 * Reads the counts from a JSON report of Vitest or Playwright. A run that failed with no failed test, such as
 * one that crashed before its report, counts as one failure.
 * @param {string} reportFile
 * @param {boolean} succeeded
 * @returns {Tally}
 */
export function readTally(reportFile, succeeded) {
  const report = fs.existsSync(reportFile) ? JSON.parse(fs.readFileSync(reportFile, "utf8")) : {};
  const { expected = 0, flaky = 0, unexpected = 0 } = report.stats ?? {};
  const passed = report.numPassedTests ?? expected + flaky;
  const failed = report.numFailedTests ?? unexpected;
  return { passed, failed: succeeded ? failed : Math.max(failed, 1) };
}
