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

test("a review that an MCP client drafts counts only as a person confirms it", { tag: "@core" }, async ({
  page,
  box,
  reviewer,
}) => {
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

test("a queue that stops says why and who is left, and can be retried or dismissed", async ({
  page,
  box,
  reviewer,
}) => {
  box.write({ "home/.claude/agents/poet.md": agentFile("poet") });
  const reply = { type: "result", is_error: true, result: "Credit balance is too low" };
  standInClaude(box, `console.log(${JSON.stringify(JSON.stringify(reply))})`);
  await reviewer.start();
  await reviewer.visit("/review");
  await page.getByRole("button", { name: "Draft with Claude" }).click();
  await page.getByRole("button", { name: "The remaining queue" }).click();
  await page.getByRole("button", { name: "Send 2 agents" }).click();
  const report = page.getByRole("list", { name: "Agents without a whole draft" });
  await expect(report).toContainText(/Never tried.*poet.*critic: .*Credit balance/);
  await page.getByRole("button", { name: "Retry 2 agents" }).click();
  await expect(page.getByText(/characters, in 2 calls/)).toBeVisible();
  await reviewer.press("Escape");
  await page.getByRole("button", { name: "Dismiss", exact: true }).click();
  await expect(report).toBeHidden();
});

test("Improve inverts the plain order, and leaves the rest to a key or to Claude", async ({ page, box, reviewer }) => {
  const description =
    "Reviews a diff before it is merged into main. Knows races, leaks, and locks. Use after a commit.";
  const body = `${ORDER}\n\n- Be brief. Skip nits.\n\n## What not to flag\n- Test keys\n\n## Rules\nNEVER use recursion.\nALWAYS write to out/a.md`;
  box.write({ [FILE]: agentFile("critic", description, body) });
  const reply = { type: "result", structured_output: { text: "## Likely harmless\n- Test keys" } };
  standInClaude(box, `console.log(${JSON.stringify(JSON.stringify(reply))})`);
  await reviewer.start();
  await reviewer.visit("/review");
  await reviewer.review({ verdict: "Improve", nos: { 1: true, 3: true } });
  await reviewer.visit("/decide");
  await expect(page.getByText("From 18 words to 13")).toBeVisible();

  await page.getByRole("button", { name: "Rewrite with Claude: line 10" }).click();
  await page.getByRole("button", { name: "Send", exact: true }).click();
  await expect(page.getByRole("checkbox", { name: /Claude's rewrite of line 10/ })).toBeChecked();
  await reviewer.press("e Control+Enter Escape");
  await expect(page.getByRole("list", { name: "Marked lines" })).toBeHidden();
  await reviewer.decide("y");
  expect(box.read(FILE)).toMatch(
    /main\. Use after.*\nReport every.*caller filter\.\n\n- Be brief\. Report every[^\n]*severity\.\n\n## Likely harmless\n/s,
  );
});
