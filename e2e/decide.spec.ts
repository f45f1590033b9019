import fs from "node:fs";
import { agentFile } from "./support/harness";
import { expect, test } from "./support/test";

const ROOT = "home/.claude";
const file = (name) => `${ROOT}/agents/${name}.md`;
const entryOf = (box, name) => box.json(`${ROOT}/stocktake/results.json`).agents[name];

function treeOf(box) {
  const files = fs.readdirSync(box.at(ROOT), { recursive: true }).filter((each) => !each.startsWith("stocktake"));
  return Object.fromEntries(
    files.map((each) => [each, fs.statSync(box.at(ROOT, each)).isFile() && box.read(`${ROOT}/${each}`)]),
  );
}

async function reachDecision(reviewer, name, review) {
  await reviewer.start();
  await reviewer.openReviewOf(name);
  await reviewer.review(review);
  await reviewer.visit("/decide");
}

const VERDICTS = [
  {
    name: "test-writer",
    review: { verdict: "Improve", nos: { 1: true } },
    async check(box) {
      const [, frontmatter, body] = box.read(file("test-writer")).split("---");
      expect(frontmatter).not.toContain("<example>");
      expect(body).toContain("Billing is down to sixty percent.");
    },
  },
  {
    name: "release-notes",
    review: { verdict: "Improve" },
    async check(box) {
      const { agents } = JSON.parse(box.run("evidence").stdout);
      expect(agents.find(({ name }) => name === "release-notes")).toMatchObject({
        status: "active",
        description: expect.stringContaining('"cut a release"'),
      });
    },
  },
  {
    name: "migration-planner",
    review: { verdict: "Update", nos: { 6: true }, details: [undefined] },
    check: async (box) => expect(box.read(file("migration-planner"))).toContain("model: sonnet\n"),
  },
  {
    name: "pr-checker",
    review: { verdict: "Merge", nos: { 7: true }, details: ["code-rev", undefined] },
    impact: "skills/ship/SKILL.md:7",
    async check(box) {
      expect(box.exists(file("pr-checker"))).toBe(false);
      expect(box.read(file("code-reviewer"))).toContain("tools: Read, Grep, Glob, Bash, WebFetch\n");
      expect(box.read(`${ROOT}/skills/ship/SKILL.md`)).toContain("Ask the `code-reviewer` agent");
    },
  },
  {
    name: "commit-writer",
    review: { verdict: "Demote" },
    check: async (box) =>
      expect(box.read(`${ROOT}/skills/commit-writer/SKILL.md`)).toContain("Name the ticket in a trailer."),
  },
  {
    name: "codebase-explorer",
    review: { verdict: "Dissolve", nos: { 5: true }, details: [undefined] },
    async prepare(page) {
      await page.getByRole("checkbox", { name: /record/i }).check();
      // An acceptance lapses when the diff changes, so the new diff must be there first.
      await expect(page.getByRole("button", { name: /^Create 1 file, delete 1/ })).toBeVisible();
    },
    impact: "skills/triage/SKILL.md:6",
    breaks: "/triage",
    async check(box) {
      const [record] = fs.readdirSync(box.at(ROOT, "docs", "adr"));
      expect(box.read(`${ROOT}/docs/adr/${record}`)).toContain("Explore");
    },
  },
  {
    name: "jenkins-doctor",
    review: { verdict: "Retire", details: ["GitHub Actions"] },
    impact: "commands/nightly.md:5",
    breaks: "/nightly",
    check: async (box) => expect(box.exists(file("jenkins-doctor"))).toBe(false),
  },
];

for (const { name, review, prepare, impact, breaks, check } of VERDICTS) {
  test(`${review.verdict} changes ${name}, and History undoes it`, async ({ page, box, reviewer }) => {
    box.copy("examples/demo", ROOT);
    const before = treeOf(box);
    await reachDecision(reviewer, name, review);
    if (impact) await expect(page.getByText(impact).first()).toBeVisible();
    await prepare?.(page);
    if (breaks) {
      await expect(page.getByText(`It breaks ${breaks}:`)).toBeVisible();
      await reviewer.press("a");
    }
    await reviewer.decide("y");
    await check(box);

    await reviewer.visit("/history");
    await reviewer.press("j Enter");
    await page.getByRole("button", { name: "Undo" }).click();
    await expect(page.getByText("undone", { exact: true })).toBeVisible();
    expect(treeOf(box)).toEqual(before);
    expect(Object.values(box.json(`${ROOT}/stocktake/results.json`).agents)).toMatchObject([{ action: "pending" }]);
  });
}

test("a typed edit is what gets written, in the file's own line ends, and survives an outside edit", {
  tag: "@core",
}, async ({ page, box, reviewer }) => {
  const windows = (text) => `\uFEFF${text.replaceAll("\n", "\r\n")}`;
  box.write({ [file("poet")]: windows(agentFile("poet", "Writes very long and winding verse.")) });
  await reachDecision(reviewer, "poet", { verdict: "Improve", nos: { 1: true } });
  await expect(page.locator("button[aria-keyshortcuts=y]")).toBeDisabled();

  await reviewer.press("e ControlOrMeta+a");
  await page.keyboard.insertText(agentFile("poet", "Writes verse."));
  await reviewer.press("Escape Enter");
  await expect(page.getByText("Saves 4 words")).toBeVisible();

  const outside = windows(agentFile("poet", "Edited elsewhere."));
  box.write({ [file("poet")]: outside });
  await reviewer.press("y");
  await expect(page.getByText("A file or the review changed after you edited this.")).toBeVisible();
  expect(box.read(file("poet"))).toBe(outside);
  await expect(page.getByLabel(/^~.*poet\.md, after/)).toContainText("Writes verse.");

  await reviewer.press("e Space Backspace Escape");
  await expect(page.getByText("Scanning your change")).toBeHidden();
  await expect(page.locator("button[aria-keyshortcuts=y]")).toBeDisabled();

  await page.getByRole("button", { name: "Keep my text" }).click();
  await reviewer.decide("y");
  expect(box.read(file("poet"))).toBe(windows(agentFile("poet", "Writes verse.")));
  expect(entryOf(box, "poet")).toMatchObject({ action: "applied", desc_words: 2 });
});

test("a double press settles one decision only", async ({ page, box, reviewer }) => {
  box.write({ [file("one")]: agentFile("one"), [file("two")]: agentFile("two") });
  await reviewer.start();
  await reviewer.visit("/review");
  for (const _ of ["one", "two"]) await reviewer.review({ verdict: "Retire", details: [undefined] });
  await expect(page.getByText("Decision 1 of 2")).toBeVisible();
  await reviewer.press("y y");
  await expect(page.getByText("Applied.")).toBeVisible();
  await reviewer.press("y Enter");
  await reviewer.nextDecision();
  await expect(page.getByText("Decision 2 of 2")).toBeVisible();
  expect(fs.readdirSync(box.at(ROOT, "agents"))).toHaveLength(1);
});

test("a plugin's agent is retired by a deny rule, and a project's verdict goes to the project's ledger", async ({
  box,
  reviewer,
}) => {
  const plugin = `${ROOT}/plugins/cache/market/kit/1.0.0`;
  const settings = '{\n\t"enabledPlugins": { "kit@market": true }\n}\n';
  box.write({
    [`${plugin}/agents/old.md`]: agentFile("old"),
    [`${plugin}/agents/fine.md`]: agentFile("fine"),
    [`${ROOT}/plugins/installed_plugins.json`]: JSON.stringify({
      version: 2,
      plugins: { "kit@market": [{ scope: "user", installPath: box.at(plugin) }] },
    }),
    [`${ROOT}/settings.json`]: settings,
    "project/.claude/agents/local.md": agentFile("local"),
  });
  await reachDecision(reviewer, "kit:old", { verdict: "Retire", details: [undefined] });
  await reviewer.decide("y");
  expect(box.read(`${plugin}/agents/old.md`)).toBe(agentFile("old"));
  expect(box.read(`${ROOT}/settings.json`)).toContain('\t"enabledPlugins": { "kit@market": true }');
  expect(box.json(`${ROOT}/settings.json`).permissions.deny).toEqual(["Agent(kit:old)"]);

  await reviewer.openReviewOf("local");
  await reviewer.review();
  expect(box.json("project/.claude/stocktake/results.json").agents).toMatchObject({
    local: { path: ".claude/agents/local.md" },
  });
  expect(entryOf(box, "local")).toBeUndefined();
});
