import fs from "node:fs";
import { expect, test } from "./support/test";

test("an Agent Script subagent is audited and edited within its span", async ({ page, box, reviewer }) => {
  box.copy("fixtures/agent-script/library", "project");
  const { agents } = JSON.parse(box.run("evidence", ".").stdout);
  const [{ path }] = agents;
  fs.writeFileSync(path, box.read(path).replace("Only report loans", "Only report problems"));
  const before = box.read(path).split("\n");
  await reviewer.start(".");

  await reviewer.visit(`/agents/${agents.find(({ name }) => name === "loans").id}`);
  await expect(page.locator("summary", { hasText: "Targets & permissions" })).toContainText("not checked");
  await reviewer.press("r");
  await expect(page.getByRole("list", { name: "Questions" })).toContainText("send the right conversations here");
  await reviewer.answer({ 3: true });
  await expect(page.getByRole("group", { name: "Verdict" })).not.toContainText(/Demote|Dissolve/);
  await reviewer.press("2");
  await reviewer.survivePressureTest();
  await reviewer.save();
  await reviewer.visit("/decide");
  await reviewer.decide("y");

  const after = box.read(path).split("\n");
  expect(after[45]).toMatch(/^ {12}\| Report /);
  expect(after.toSpliced(45, 1)).toEqual(before.toSpliced(45, 1));
  expect(box.run("lint", ".").status).toBe(0);
  expect(box.json("project/stocktake/results.json").agents.loans.action).toBe("applied");
});

test("retiring an agent from a JSONC file leaves every other byte alone", async ({ page, box, reviewer }) => {
  const entry = `    "linter": { "mode": "subagent", "description": "Runs the linter." },\r\n`;
  const config = [
    "// Team config",
    "{",
    '  "agent": {',
    '    "writer": {',
    '\t\t"mode":"subagent", /* keep */ "description": "Writes docs."',
    "    },",
    `${entry}    // The last one`,
    '    "tester": { "mode": "subagent", "description": "Runs tests.", },',
    "  },",
    "}",
  ].join("\r\n");
  box.write({ "project/opencode.jsonc": config });
  await reviewer.start("--opencode", "1");
  await expect(reviewer.heading).toContainText("3 OpenCode agents");
  await expect(page.getByText("Read as OpenCode 1")).toBeVisible();

  await reviewer.openReviewOf("linter");
  await reviewer.review({ verdict: "Retire", details: ["the pre-commit hook"] });
  await reviewer.visit("/decide");
  await reviewer.decide("y");
  expect(box.read("project/opencode.jsonc")).toBe(config.replace(entry, ""));
});
