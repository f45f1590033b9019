import fs from "node:fs";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { agentFile, BIN } from "./support/harness";
import { expect, test } from "./support/test";

const FILE = "home/.claude/agents/critic.md";
const LEDGER = "home/.claude/stocktake/results.json";
const ORDER = "Only report issues above 80% confidence.";
const yes = { value: "yes", evidence: "Nothing stands out." };
const DRAFT = {
  answers: {
    residency: { value: "no", evidence: "It never says when to use it.", line: 3, quote: "words that are not there" },
    truthful: yes,
    suppression: { value: "no", evidence: "A confidence threshold drops findings.", line: 6, quote: ORDER },
    constraint: yes,
    absorption: yes,
    currency: yes,
    uniqueness: yes,
  },
  verdict: { kind: "improve" },
  pressure_test: [
    { question: "Is line 6 a quotation?", refuted_by: "yes", answer: "no", evidence: "It is a direct order." },
  ],
  reason: "Line 6 sets a confidence threshold, which drops real findings; invert it. The description never says when.",
  edits: [{ old: ORDER, new: "List all that you find, each with your confidence." }],
};

function standInClaude(box, script) {
  box.write({ "bin/claude": `#!${process.execPath}\n${script}` });
  fs.chmodSync(box.at("bin", "claude"), 0o755);
}

test.beforeEach(({ box }) => box.write({ [FILE]: agentFile("critic", "Reviews a diff.", ORDER) }));

test("a review that an MCP client drafts counts only as a person confirms it", async ({ page, box, reviewer }) => {
  const client = new Client({ name: "test", version: "1" });
  await client.connect(
    new StdioClientTransport({ command: process.execPath, args: [BIN, "mcp"], cwd: box.at("project"), env: box.env }),
  );
  const [{ sha256 }] = JSON.parse(box.run("evidence").stdout).agents;
  const reply = await client.callTool({ name: "review_draft", arguments: { agent: "critic", sha256, ...DRAFT } });
  await client.close();
  expect(reply.isError, JSON.stringify(reply.content)).toBeFalsy();
  expect(box.exists(LEDGER)).toBe(false);

  await reviewer.start();
  await reviewer.visit("/review");
  await expect(page.getByText("not on the cited line")).toBeVisible();
  await expect(page.getByRole("button", { pressed: true })).toHaveCount(0);
  // Overrule the first answer; take the other six, the verdict, its test and its reason.
  await reviewer.press("y t t t t t t t t t");
  await reviewer.save();
  expect(box.json(LEDGER).agents.critic).toMatchObject({ verdict: "Improve", reason: DRAFT.reason });

  // One of its Nos was overruled, so its edit is off. Once on, it unticks the option that it displaces.
  const modelEdit = page.getByRole("checkbox", { name: /The model's drafted edit/ });
  const inversion = page.getByRole("checkbox", { name: /Line 6/ });
  await expect(modelEdit).not.toBeChecked();
  await expect(inversion).toBeChecked();
  await expect(page.getByLabel(/critic\.md, after/)).not.toContainText(DRAFT.edits[0].new);
  await modelEdit.check();
  await expect(inversion).not.toBeChecked();
  await expect(page.getByText("Another option rewrites the same text.")).toBeVisible();
  await reviewer.decide("y");
  expect(box.read(FILE)).toBe(agentFile("critic", "Reviews a diff.", DRAFT.edits[0].new));
  await reviewer.visit("/history");
  await reviewer.press("j Enter");
  await expect(page.getByText("Answers taken: 2, 3, 4, 5, 6, 7.")).toBeVisible();
  await expect(page.getByText("Overruled on question 1")).toBeVisible();
});

test("Draft with Claude says what it sends, runs only when asked, and goes stale", async ({ page, box, reviewer }) => {
  await reviewer.start();
  await reviewer.visit("/review");
  await page.getByRole("button", { name: "Draft with Claude" }).click();
  await expect(page.getByRole("button", { name: "Send 1 agent" })).toBeDisabled();

  const reply = { type: "result", subtype: "success", is_error: false, structured_output: DRAFT };
  standInClaude(
    box,
    `fs = require("fs"); fs.writeFileSync(${JSON.stringify(box.at("sent"))}, fs.readFileSync(0)); console.log(${JSON.stringify(JSON.stringify(reply))})`,
  );
  await reviewer.visit("/review");
  await reviewer.press("y");
  await page.getByRole("button", { name: "Draft with Claude" }).click();
  await expect(page.getByText(/characters, in 1 call/)).toBeVisible();
  expect(box.exists("sent")).toBe(false);
  await page.getByRole("button", { name: "Send 1 agent" }).click();
  await expect(page.getByText("Model-drafted")).toBeVisible();
  expect(box.read("sent")).toContain(ORDER);
  await expect(page.getByRole("button", { name: /Worth its place\? Yes/ })).toBeVisible();

  box.write({ [FILE]: agentFile("critic", "Reviews any diff.", ORDER) });
  await page.getByRole("button", { name: "Rescan" }).click();
  await expect(page.getByText("stale: the file has changed since")).toBeVisible();
});

test("drafting the queue shows progress and can be cancelled", async ({ page, box, reviewer }) => {
  box.write({ "home/.claude/agents/poet.md": agentFile("poet") });
  standInClaude(box, "setInterval(() => {}, 1000)");
  await reviewer.start();
  await reviewer.visit("/review");
  await page.getByRole("button", { name: "Draft with Claude" }).click();
  await page.getByRole("button", { name: "The remaining queue" }).click();
  await page.getByRole("button", { name: "Send 2 agents" }).click();
  await expect(page.getByText("Drafting 1 of 2")).toBeVisible();
  await page.getByRole("button", { name: "Cancel" }).click();
  await expect(page.getByText("Drafting 1 of 2")).toBeHidden();
  await expect(page.getByRole("button", { name: "Draft with Claude" })).toBeEnabled();
});
