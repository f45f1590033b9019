import { agentFile } from "./support/harness";
import { expect, test } from "./support/test";

test("the demo shows the whole cost, opens another project, and leads out to one's own set-up", async ({
  page,
  box,
  reviewer,
}) => {
  box.write({ "home/.claude/agents/mine.md": agentFile("mine") });
  await reviewer.start("--demo");
  await expect(reviewer.heading).toHaveText("9 of 23 agents had no launch in the 90 days covered.");
  const picture = page.getByRole("region", { name: "Where the tokens go in Claude Code" });
  await expect(picture).toContainText(/200k context window, .* about 2 of them.* 1M .* all fit.*Not counted: MCP/);
  await reviewer.press("Enter");
  await expect(reviewer.heading).toHaveText("Savings");

  await reviewer.visit("/");
  await page.getByRole("link", { name: "9 of 23 agents" }).click();
  await expect(page.locator("tbody td:first-child a")).toHaveCount(9);

  await reviewer.visit("/");
  await expect(
    page.getByText("code-reviewer, pr-checker").or(page.getByText("pr-checker, code-reviewer")),
  ).toBeVisible();
  await page.getByRole("link", { name: "/ship" }).click();
  await expect(page.getByRole("figure")).toContainText("/ship");

  await reviewer.visit("/");
  await picture.getByRole("link", { name: "infra-kit" }).click();
  const command = page.getByRole("row", { name: /^infra-kit:preflight/ });
  await expect(command).toContainText(/all typed by you\)\s*in ~\/code\/infra/);
  await expect(command).toBeInViewport();

  await reviewer.visit("/");
  await page.getByRole("button", { name: "Open ~/code/infra" }).click();
  await expect(reviewer.heading).toContainText("of 25 agents");
  await expect(reviewer.heading).toBeInViewport();
  await page.getByRole("button", { name: "Back to ~/code/shop" }).click();
  await expect(reviewer.heading).toContainText("of 23 agents");

  expect(box.exists("data")).toBe(false);
  await page.getByRole("button", { name: /^Leave the demo/ }).click();
  await expect(reviewer.heading).toContainText("1 agent adds");
  await expect(page.getByRole("complementary", { name: "Where you are" })).toHaveCount(0);
});

test("the picture shows a long plugin name whole, with its tag", async ({ page, box, reviewer }) => {
  const name = "voltagent-subagents-core-development";
  box.write({
    "plugin/agents/a.md": agentFile("a"),
    "home/.claude/agents/mine.md": agentFile("mine"),
    "home/.claude/settings.json": JSON.stringify({ enabledPlugins: { [`${name}@m`]: true } }),
    "home/.claude/plugins/installed_plugins.json": JSON.stringify({
      plugins: { [`${name}@m`]: [{ installPath: box.at("plugin") }] },
    }),
  });
  await reviewer.start();
  const row = page
    .getByRole("region", { name: /^Where the tokens go/ })
    .getByRole("listitem")
    .filter({ hasText: name });
  for (const width of [1440, 390]) {
    await page.setViewportSize({ width, height: 1200 });
    await expect(row.getByRole("link")).toBeInViewport({ ratio: 1 });
    await expect(row.getByText("plugin", { exact: true })).toBeInViewport({ ratio: 1 });
  }
});
