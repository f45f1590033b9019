import { expect, test } from "vitest";
import { evidenceOf } from "@/lib/scan/evidence";
import { createScanner } from "@/lib/scan/scanner";
import { sandbox, scanOf } from "@/lib/testing/sandbox";
import { writeAgents } from "@/scripts/bench/agents";
import { searchAhead } from "./search-ahead";
import { cli } from "./testing/run";

function largeSet() {
  const box = sandbox();
  writeAgents(box.at("home/.claude/agents"), 300);
  const expected = evidenceOf(scanOf(box));
  expect(expected.agents.flatMap((agent) => agent.suppression_candidates).length).toBeGreaterThan(10);
  return { box, expected };
}

test("two threads give the evidence that one gives", () => {
  const { box, expected } = largeSet();
  const { status, stdout, stderr } = cli(box, ["evidence"]);
  expect({ status, stderr }).toEqual({ status: 0, stderr: "" });
  expect(JSON.parse(stdout)).toEqual(expected);
});

test("nothing is lost when the second thread fails, as it does where its bundle is not built", () => {
  const { box, expected } = largeSet();
  expect(evidenceOf(createScanner({ dir: null }, box.environment, searchAhead()).scan())).toEqual(expected);
});
