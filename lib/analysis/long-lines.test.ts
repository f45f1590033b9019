import { expect, it } from "vitest";
import { namedCommands } from "./commands";
import { findEmphasis, findProcedures } from "./constraints";
import { readDescription } from "./description";
import { findNearDuplicates } from "./near-duplicates";
import { readOutline } from "./outline";
import { readJob } from "./overlap/job";
import { brokenPromises } from "./promises";

// A pattern that backtracks would need hours for these, so finishing is the test of linear time.
const UNITS = ["a", " ", "#", "`", "1", "-", '"', "use ", "for ", "a-", "時", "<example ", "user: ", "CRITICAL "];

it.each(UNITS)("reads a megabyte of %j on one line", { timeout: 60_000 }, (unit) => {
  const line = `${unit.repeat(2 ** 20 / unit.length)} example`;
  expect(readDescription(line).whenNot).toBeNull();
  expect(brokenPromises(line, { kind: "only", tools: [] })).toEqual([]);
  expect(readOutline(`# ${line}`)).toHaveLength(1);
  expect(findProcedures(line)).toEqual([]);
  expect(findEmphasis(line)).toEqual([]);
  expect(namedCommands(`${line}\n\`\`\`sh\n${line}`)).toEqual([]);
  expect(findNearDuplicates([line, line], 0.5)).toHaveLength(1);
  expect(readJob({ name: line, description: line, body: line }).version).toBeNull();
});
