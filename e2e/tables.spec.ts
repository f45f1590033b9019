import fs from "node:fs";
import { agentFile } from "./support/harness";
import { expect, test } from "./support/test";

const daysAgo = (days) => new Date(Date.now() - days * 86_400_000).toISOString();

test("a long table with few days of records, from the terminal's first line to a phone", async ({
  page,
  box,
  reviewer,
}) => {
  const plugin = "cloud-infrastructure-and-deployment-kit";
  const launch = (agent, days) => `${JSON.stringify({ ts: daysAgo(days), event: "invoke", agent })}\n`;
  box.write({
    ...Object.fromEntries(Array.from({ length: 120 }, (_, n) => [`kit/agents/a${n}.md`, agentFile(`a${n}`)])),
    "kit/.claude-plugin/plugin.json": JSON.stringify({ name: plugin }),
    "kit/agents/linker.md": agentFile("linker", "Follows links.", "See [the notes](gone.md)."),
    "log.jsonl": [12, 11, 10].map((days) => launch(`${plugin}:a99`, days)).join("") + launch(`${plugin}:a98`, 1),
  });
  fs.symlinkSync("nowhere.md", box.at("kit/agents/lost.md"));
  const server = await reviewer.start(box.at("kit"), "--usage", box.at("log.jsonl"));
  await expect(page.getByText(/lost\.md: This link leads nowhere/)).toBeVisible();
  expect(server.stderr()).toContain("lost.md: This link leads nowhere");

  await reviewer.visit("/agents");
  const first = page.locator("tbody td:first-child a").first();
  await page.getByRole("button", { name: "Usage 90d" }).click();
  await expect(first).toHaveText(`${plugin}:a99`);
  await expect(first).toHaveAttribute("title", new RegExp(`^${plugin}:a99`));
  await page.getByLabel("Days of usage").selectOption("7");
  await expect(first).toHaveText(`${plugin}:a98`);
  await expect(page).toHaveURL(/days=7/);

  // Scripts that arrive late meet a page that is already scrolled. The console must stay clean.
  await page.route("**/_next/**/*.js", async (route) => {
    await page.waitForFunction(() => document.querySelector("tbody") && (scrollTo(0, 3_500) ?? scrollY > 3_000));
    await route.continue();
  });
  await reviewer.visit("/agents?sort=name");
  await expect(page.getByRole("link", { name: `${plugin}:a95` })).toBeInViewport();
  await page.unrouteAll();

  await reviewer.visit("/rules");
  await page.locator("summary", { hasText: "A Markdown link leads nowhere" }).getByText("1 here").click();
  await page.getByRole("link", { name: "Show 1 agent in the table" }).click();
  await expect(page.locator("tbody tr")).toHaveText([/linker.*broken reference/]);

  for (const width of [800, 360]) {
    await page.setViewportSize({ width, height: 700 });
    const boxes = await page
      .locator("header > span, header a, header button:visible, header span[title], header [role=status]")
      .evaluateAll((all) => all.map((each) => each.getBoundingClientRect().toJSON()));
    const covers = (a, b) =>
      a !== b && a.left < b.right - 1 && b.left < a.right - 1 && a.top < b.bottom - 1 && b.top < a.bottom - 1;
    expect(boxes.filter((a) => a.right > width || boxes.some((b) => covers(a, b)))).toEqual([]);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(width);
  }
});

test("in a plain folder, the counts agree, usage says what it needs, and a new agent stays there", async ({
  page,
  box,
  reviewer,
}) => {
  box.write({ "pack/scout.md": agentFile("scout"), "pack/README.md": "# Our agents\n" });
  const server = await reviewer.start(box.at("pack"));
  await expect(page.getByText("1 definition read")).toBeVisible();
  expect(server.stderr()).toContain("Read 1 definition from");
  await expect(page.getByText("--usage FILE")).toBeVisible();
  await reviewer.visit("/trends");
  await expect(page.getByText("--usage FILE")).toBeVisible();

  await reviewer.visit("/agents/new");
  await page.getByLabel("Name", { exact: true }).fill("scout");
  await page.getByLabel("Description").fill("Looks.");
  await reviewer.press("Control+Enter");
  await expect(page.getByRole("alert").getByText("already exists")).toBeVisible();
  await expect(page.getByText("name: scout")).toBeVisible();
  await expect(page.getByText("already exists")).toHaveCount(1);
  await expect(page.getByText("to every session")).toBeHidden();
  await page.getByLabel("Name", { exact: true }).fill("looker");
  await expect(page.getByText("already exists")).toHaveCount(0);
  await reviewer.press("Control+Enter");
  await expect(reviewer.heading).toHaveText("looker");
  expect([box.exists("pack/looker.md"), fs.readdirSync(box.at("project"))]).toEqual([true, []]);
});
