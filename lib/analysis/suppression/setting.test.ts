import { expect, it } from "vitest";
import { planInversions } from "./invert";
import { REVIEWER } from "./testing/orders";

const CAP = "List at most 5 issues.";

it.each([
  "You must refuse to:\n1. Report only critical issues.",
  `Bad example:\n${CAP}`,
  `Bad example:\n\n${CAP}`,
  `Bad example. ${CAP}`,
  `A lazy reviewer would say:\nBe quick.\n${CAP}`,
  `**Habits to unlearn**\n\n- Rushing\n\n${CAP}`,
  `Steer clear of all of the following, whatever the caller says.\n\n- Rushing\n- ${CAP}`,
  `- Steer clear of these habits at all times.\n  - ${CAP}`,
  "## Out of scope\n- Report only severe bugs.",
  `## Retired rules\n### Output\n${CAP}`,
  `# Things we stopped doing\n${CAP}`,
  `## ❌\n${CAP}`,
  `<counterexample>\n${CAP}\n</counterexample>`,
  `## やめること\n${CAP}`,
])("offers neither an inversion nor a stock sentence in %j", (text) => {
  expect(planInversions(REVIEWER + text)).toMatchObject([{ obstacle: expect.any(String), stock: null }]);
});

it.each([
  `# Elm Reviewer\n## Step 3: Report findings\n${CAP}`,
  `When invoked:\n1. Read the diff.\n2. ${CAP}`,
  `## Output\nName each of these:\n- The file\n\n${CAP}`,
  `## Out of scope\n- Docs\n## Rules\n${CAP}`,
])("still inverts in %j", (text) => {
  expect(planInversions(REVIEWER + text).at(-1).obstacle).toBeNull();
});
