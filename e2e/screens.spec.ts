import fs from "node:fs";
import AxeBuilder from "@axe-core/playwright";
import { agentFile } from "./support/harness";
import { expect, test } from "./support/test";

const ROUTES = [
  "/",
  "/savings",
  "/agents",
  "/agents/new",
  "/review",
  "/decide",
  "/overlap",
  "/trends",
  "/history",
  "/rules",
];
const ROOT = "home/.claude";

async function expectSound(page) {
  // Every rule still runs. This saves a second page, which only frames need, and the details of what passed.
  const axe = new AxeBuilder({ page }).setLegacyMode().options({ resultTypes: ["violations"] });
  const { violations } = await axe.analyze();
  expect
    .soft(
      violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html.slice(0, 160)}`)),
      page.url(),
    )
    .toEqual([]);
  expect
    .soft(await page.evaluate(() => document.documentElement.scrollWidth - innerWidth), `${page.url()} overflows`)
    .toBeLessThanOrEqual(0);
}

for (const [colorScheme, width] of [
  ["light", 1440],
  ["dark", 800],
]) {
  test(`every screen passes axe and fits, ${colorScheme} at ${width} pixels`, async ({ page, reviewer }) => {
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width, height: 900 });
    await reviewer.start("--demo");

    await reviewer.openReviewOf("migration-planner");
    await expectSound(page);
    await reviewer.answer({ 6: true, 7: "query-tuner could do it" });
    await expectSound(page);
    await reviewer.press("4");
    await expectSound(page);
    await reviewer.confirm("query-tuner");
    await reviewer.press("Enter n");
    await expectSound(page);
    await reviewer.press("Enter");
    await reviewer.survivePressureTest();
    await reviewer.save();

    for (const route of [...ROUTES, "/decide/summary", "/session", "/projects", "/launches"]) {
      await reviewer.visit(route);
      await expectSound(page);
    }
    await page
      .getByRole("link", { name: /estate-review\.md:\d+$/ })
      .first()
      .click();
    await expect(page.locator("[aria-current=location]")).toBeVisible();
    await expectSound(page);
    await reviewer.visit("/savings");
    await reviewer.press("Enter");
    await expect(page.getByRole("link", { name: "Back" })).toBeVisible();
    await expectSound(page);
    await reviewer.visit("/agents");
    await reviewer.press("j Enter");
    await expect(page.getByText("Tools really granted")).toBeVisible();
    await expectSound(page);
    await reviewer.press("?");
    await expectSound(page);
    await reviewer.visit("/decide");
    await reviewer.press("a");
    await reviewer.decide("y");
    await expectSound(page);
  });
}

test("no screen is wider than a phone", async ({ page, reviewer }) => {
  await page.setViewportSize({ width: 375, height: 740 });
  await reviewer.start("--demo");
  for (const route of [...ROUTES, "/session", "/projects", "/launches"]) {
    await reviewer.visit(route);
    expect.soft(await page.evaluate(() => document.documentElement.scrollWidth), route).toBeLessThanOrEqual(375);
  }
});

test("with no agents every screen has a next step, and the demo is one click away", async ({ page, box, reviewer }) => {
  await reviewer.start();
  for (const route of ROUTES.filter((each) => each !== "/rules")) {
    await reviewer.visit(route);
    await expectSound(page);
  }
  await reviewer.visit("/");
  await expect(page.getByText("~/.claude/agents", { exact: true })).toBeVisible();
  await page.getByRole("button", { name: "Try the demo" }).click();
  await expect(reviewer.heading).toContainText("of 23 agents");
  expect(fs.readdirSync(box.at("home"))).toEqual([]);
});

test("the table keeps search, facets and sort in the URL, exports them, and can limit an audit", {
  tag: "@core",
}, async ({ page, box, reviewer }) => {
  box.copy("examples/demo", ROOT);
  await reviewer.start();
  await page.getByRole("link", { name: "Broken references" }).click();
  const names = page.locator("tbody td:first-child a");
  await expect(names).toHaveText(["jenkins-doctor", "migration-planner"]);
  await page.getByRole("button", { name: "Body lines" }).click();
  await expect(page).toHaveURL(/show=broken-reference&sort=-lines/);
  await reviewer.visit(page.url().replace(/^.*?(?=\/agents)/, ""));
  await expect(names).toHaveText(["migration-planner", "jenkins-doctor"]);
  await expect(page.getByRole("img", { name: /^Unmeasured/ })).toHaveCount(2);

  await page.getByRole("button", { name: "Export" }).click();
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("menuitem", { name: "JSON" }).click(),
  ]);
  expect(box.json(await download.path()).agents.map(({ name }) => name)).toEqual([
    "migration-planner",
    "jenkins-doctor",
  ]);

  await reviewer.press("/");
  const audit = await page.getByRole("button", { name: "Audit only these" }).elementHandle();
  await page.keyboard.type("farm");
  // At once, while the address still lags behind the typing.
  await audit.dispatchEvent("click");
  await expect(page.getByText("1 of 1", { exact: true })).toBeVisible();
});

test("an intended split is remembered until a description changes", async ({ page, box, reviewer }) => {
  const description = "Tunes slow PostgreSQL queries and indexes.";
  box.write({
    [`${ROOT}/agents/a.md`]: agentFile("postgres-pro", description),
    [`${ROOT}/agents/b.md`]: agentFile("postgres-expert", description),
  });
  await reviewer.start();
  await reviewer.press("g v");
  const split = page.getByRole("button", { name: "This split is intended" });
  await split.dblclick();
  await page.getByRole("button", { name: "Undo" }).click();
  await split.click();
  await expect(page.getByText("Marked as intended.")).toBeVisible();
  await page.reload();
  await expect(page.getByText("No overlap found")).toBeVisible();

  box.write({ [`${ROOT}/agents/b.md`]: agentFile("postgres-expert", `${description} Also views.`) });
  await page.getByRole("button", { name: "Rescan" }).click();
  await expect(page.getByRole("button", { name: "This split is intended" })).toBeVisible();
});

test("a launch leads from the review to its line, and from the table to the picture", { tag: "@core" }, async ({
  page,
  box,
  reviewer,
}) => {
  box.write({
    [`${ROOT}/agents/mapper.md`]: agentFile("mapper"),
    [`${ROOT}/agents/poet.md`]: agentFile("poet"),
    [`${ROOT}/commands/kit/plan.md`]: "@~/.claude/kit/flow.md\n",
    [`${ROOT}/kit/flow.md`]: '# Plan\n\nAgent(subagent_type="mapper")\n',
  });
  await reviewer.start();
  await reviewer.visit("/agents?reached=name");
  await expect(page.getByRole("link", { name: "poet" })).toHaveCount(0);
  await page.getByRole("link", { name: "mapper" }).click();
  await page.getByRole("figure").getByRole("link", { name: "/kit:plan" }).click();
  await expect(reviewer.heading).toHaveText("Who launches whom");
  await page.getByRole("figure").getByRole("link", { name: "mapper" }).click();
  await page
    .getByRole("main")
    .getByRole("link", { name: /^Review/ })
    .click();
  await page.getByLabel("How it is reached").getByRole("link", { name: "/kit:plan" }).click();
  await expect(page.locator("[aria-current=location]")).toContainText('subagent_type="mapper"');
});

test("bad input is named, nothing is overwritten, and text stays text", { tag: "@core" }, async ({
  page,
  box,
  reviewer,
}) => {
  const name = "<img src=x onerror=alert(1)>";
  const ledger = `${ROOT}/stocktake/results.json`;
  const conflicted = "{\n<<<<<<< HEAD\n}\n";
  box.write({
    [`${ROOT}/agents/odd.md`]: agentFile(name, "<script>alert(2)</script> | =SUM(A1)"),
    [`${ROOT}/agents/big.md`]: "x".repeat(2 ** 20 + 1),
    [`${ROOT}/metrics/agent-usage.jsonl`]: `{"ts":"${new Date().toISOString()}","agent":"__proto__"}\n{"ts": "torn\n`,
    [ledger]: conflicted,
  });
  await reviewer.start();
  await expect(page.getByText("The totals are incomplete.")).toBeVisible();
  await expect(page.getByText(/big\.md: .*limit of 1 MB/)).toBeVisible();
  await expect(page.getByText(/results\.json:2: It holds merge-conflict marks/)).toBeVisible();
  await expect(page.getByText(/line 2/i)).toBeVisible();

  await reviewer.visit("/review");
  await expect(reviewer.heading).toHaveText(name);
  await reviewer.review();
  expect(box.read(ledger)).toBe(conflicted);

  box.write({ [ledger]: '{"theirs": 1, "agents": {}}' });
  await page.getByRole("button", { name: "Rescan" }).click();
  await expect(page.getByText("The ledger is not being written.")).toBeHidden();
  expect(box.json(ledger)).toMatchObject({ theirs: 1, agents: { [name]: { verdict: "Keep" } } });
});

test("the usage hook is offered, shown and written, and can be removed after other edits", async ({
  page,
  box,
  reviewer,
}) => {
  box.write({ [`${ROOT}/agents/a.md`]: agentFile("a") });
  await reviewer.start();
  const offer = page.getByRole("button", { name: /Log every launch/ });
  await offer.click();
  await expect(page.getByLabel("Settings, after")).toContainText("SubagentStart");
  expect(box.exists(`${ROOT}/settings.json`)).toBe(false);
  await page.getByRole("button", { name: "Write this change" }).click();
  await expect(page.getByRole("dialog")).toBeHidden();
  await expect(offer).toBeHidden();
  expect(box.json(`${ROOT}/settings.json`).hooks.SubagentStart).toHaveLength(1);

  box.write({ [`${ROOT}/settings.json`]: JSON.stringify({ ...box.json(`${ROOT}/settings.json`), theme: "dark" }) });
  await page.getByRole("button", { name: "Remove the usage hook" }).click();
  await page.getByRole("button", { name: "Write this change" }).click();
  await expect(page.getByText("The usage hook is installed.")).toBeHidden();
  expect(box.json(`${ROOT}/settings.json`)).toEqual({ theme: "dark" });
});

test("the form shows cost and overlap, and writes the bytes that the command would", async ({
  page,
  box,
  reviewer,
}) => {
  box.copy("examples/demo", ROOT);
  const description = 'Reviews a diff or pull request for bugs: say "review" #1';
  const expected = box.run(
    "new",
    "diff-reviewer",
    "--description",
    description,
    "--tools",
    " Read,,Grep",
    "--dry-run",
  ).stdout;
  await reviewer.start();
  await reviewer.visit("/agents/new");
  await page.getByLabel("Name", { exact: true }).fill("diff-reviewer");
  await page.getByLabel("Description").fill(description);
  await page.getByLabel("Tools").fill(" Read,,Grep");
  await expect(page.getByText("11 words", { exact: true })).toBeVisible();
  await expect(page.getByRole("link", { name: "code-reviewer" })).toBeVisible();
  await reviewer.press("Control+Enter");
  await expect(reviewer.heading).toHaveText("diff-reviewer");
  expect(box.read(`${ROOT}/agents/diff-reviewer.md`)).toBe(expected);
});
