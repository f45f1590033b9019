import { createHash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { PROJECT } from "./support/harness";
import { expect, test } from "./support/test";

const original = (name) => fs.readFileSync(path.join(PROJECT, "examples", "demo", "agents", `${name}.md`), "utf8");

/** Every other agent is kept. */
const PLAN = {
  "security-auditor": { verdict: "Improve", nos: { 3: true }, key: "y" },
  "test-writer": { verdict: "Improve", nos: { 1: true }, key: "n" },
  "api-designer": { verdict: "Improve", nos: { 4: true }, key: "s" },
  "migration-planner": { verdict: "Update", nos: { 6: true }, details: [undefined], key: "y" },
  "pr-checker": { verdict: "Merge", nos: { 7: true }, details: ["code-reviewer", undefined], key: "y" },
  "commit-writer": { verdict: "Demote", key: "y" },
  "codebase-explorer": { verdict: "Dissolve", nos: { 5: true }, details: [undefined], breaks: "/triage", key: "y" },
  "jenkins-doctor": { verdict: "Retire", nos: { 6: true }, details: ["GitHub Actions"], breaks: "/nightly", key: "y" },
  "dependency-auditor": { verdict: "Retire", details: [undefined], key: "y", undo: true },
};

test("a whole audit of the demo, by keyboard alone", { tag: "@core" }, async ({ page, box, reviewer }) => {
  const server = await reviewer.start("--demo");
  const root = path.join(
    box.at("tmp"),
    fs.readdirSync(box.at("tmp")).find((name) => name.includes("demo")),
    ".claude",
  );
  const agent = (name) => path.join(root, "agents", `${name}.md`);
  const ledger = () => box.json(path.join(root, "stocktake", "results.json"));
  const before = ledger();
  await expect(page.getByText("Demo", { exact: true })).toBeVisible();

  // The demo's plugins are there for Savings. Without them, the audit is of the user's own agents.
  fs.rmSync(path.join(root, "plugins"), { recursive: true });
  await page.getByRole("button", { name: "Rescan" }).click();
  await expect(page.getByText("15 definitions read")).toBeVisible();

  await test.step("review all fifteen", async () => {
    await page.getByRole("button", { name: "Start a full audit" }).press("Enter");
    for (let position = 1; position <= 15; position++) {
      await expect(page.getByText(`${position} of 15`, { exact: true })).toBeVisible();
      await reviewer.review(PLAN[await reviewer.heading.textContent()]);
    }
    for (const name of Object.keys(PLAN)) {
      expect(box.read(agent(name))).toBe(original(name));
      expect(ledger().agents[name].action).toBe("pending");
    }
    expect(ledger().evaluated_at).toBe(before.evaluated_at);
  });

  await test.step("decide all nine", async () => {
    for (let position = 1; position <= 9; position++) {
      await expect(page.getByText(`Decision ${position} of 9`)).toBeVisible();
      const [, name] = (await reviewer.heading.textContent()).split(" ");
      if (PLAN[name].breaks) {
        await expect(page.getByText(`It breaks ${PLAN[name].breaks}:`)).toBeVisible();
        await reviewer.press("a");
      }
      await reviewer.decide(PLAN[name].key);
      if (PLAN[name].undo) {
        expect(box.exists(agent(name))).toBe(false);
        await reviewer.press("u");
        await expect(page.getByRole("button", { name: "Decline" })).toBeVisible();
        expect(ledger().agents[name].action).toBe("pending");
        await reviewer.decide("n");
      }
      await reviewer.nextDecision();
    }
  });

  await test.step("close", async () => {
    await expect(reviewer.heading).toHaveText("Summary");
    await expect(page.getByRole("row", { name: /^code-reviewer/ })).toContainText("changed since its review");
    await reviewer.press("c");
    await expect(page.getByText("The audit is closed.")).toBeVisible();
  });

  for (const name of ["test-writer", "api-designer", "dependency-auditor", "docs-editor"])
    expect(box.read(agent(name))).toBe(original(name));
  for (const name of ["pr-checker", "commit-writer", "codebase-explorer", "jenkins-doctor"])
    expect(box.exists(agent(name))).toBe(false);
  expect(box.read(agent("security-auditor"))).toContain("Report every finding");
  expect(box.read(agent("security-auditor"))).not.toMatch(/Only report|Do not report/);
  expect(box.read(agent("migration-planner"))).toBe(
    original("migration-planner").replace("claude-3-5-sonnet-20241022", "sonnet").replace("MultiEdit", "Edit"),
  );
  expect(box.read(agent("code-reviewer"))).toContain("## Linked tickets");
  expect(box.read(path.join(root, "skills", "commit-writer", "SKILL.md"))).not.toContain("allowed-tools");

  const { agents, total_desc_words, evaluated_at } = ledger();
  expect(
    Object.fromEntries(Object.keys(PLAN).map((name) => [name, `${agents[name].verdict}, ${agents[name].action}`])),
  ).toEqual({
    "security-auditor": "Improve, applied",
    "test-writer": "Improve, declined",
    "api-designer": "Improve, skipped",
    "migration-planner": "Update, applied",
    "pr-checker": "Merge into code-reviewer, applied",
    "commit-writer": "Demote to skill, applied",
    "codebase-explorer": "Dissolve, applied",
    "jenkins-doctor": "Retire, applied",
    "dependency-auditor": "Retire, declined",
  });
  expect(agents["docs-editor"]).toMatchObject({ verdict: "Keep", path: "~/.claude/agents/docs-editor.md" });
  expect(agents["docs-editor"]).not.toHaveProperty("action");
  expect(agents["todo-finder"]).toEqual(before.agents["todo-finder"]);
  expect(agents["security-auditor"].sha256).toBe(
    createHash("sha256")
      .update(box.read(agent("security-auditor")))
      .digest("hex"),
  );
  expect(agents["codebase-explorer"].reason).toContain("Explore");
  expect(total_desc_words).toBe(JSON.parse(box.run("evidence", root).stdout).total_desc_words);
  expect(evaluated_at > before.evaluated_at).toBe(true);

  await server.stop();
  expect(box.exists(root)).toBe(false);
  expect(fs.readdirSync(box.at("home"))).toEqual([]);
});

test("a server that is killed midway loses no answer", async ({ page, box, reviewer }) => {
  box.copy("examples/demo", "home/.claude");
  const first = await reviewer.start();
  await reviewer.press("Enter");
  await expect(page.getByText("1 of 15", { exact: true })).toBeVisible();
  await reviewer.review();
  const name = await reviewer.heading.textContent();
  await reviewer.press("y n");
  await reviewer.confirm("The body never mentions it");
  await expect(page.getByText("Saved", { exact: true })).toBeVisible();
  await first.stop("SIGKILL");

  await reviewer.start();
  await expect(page.getByText("14 agents left to review")).toBeVisible();
  await reviewer.press("Enter");
  await expect(reviewer.heading).toHaveText(name);
  await expect(page.getByRole("button", { name: /^2 .*The body never mentions it No$/ })).toBeVisible();
  await expect(page.locator("[aria-current=step]")).toContainText("report everything");
});
