import { pathToFileURL } from "node:url";
import { agentFile } from "./support/harness";
import { expect, test } from "./support/test";

test("in a named project, an agent is switched off in that project's own settings", async ({ page, box, reviewer }) => {
  box.write({ "shop/.claude/agents/till.md": agentFile("till") });
  await reviewer.start(box.at("shop"));
  await reviewer.visit("/savings");
  await page.getByRole("link", { name: /^till / }).click();
  await expect(reviewer.heading).toHaveText("Switch off till");
  await reviewer.press("y");
  await expect(page.getByText(/^Done: Switch off till\. Saves about/)).toBeVisible();
  expect(box.json("shop/.claude/settings.local.json")).toEqual({ permissions: { deny: ["Agent(till)"] } });
  expect(box.exists("home/.claude/settings.json")).toBe(false);
});

test("a file that two hosts list is switched off in each, and their savings stay apart", async ({
  page,
  box,
  reviewer,
}) => {
  box.write({ "project/.claude/agents/till.md": agentFile("till"), "home/.copilot/settings.json": "{}" });
  await reviewer.start();
  async function switchOff(host) {
    await reviewer.visit("/savings");
    await page.getByRole("link", { name: new RegExp(`^till ${host} project`) }).click();
    await expect(reviewer.heading).toHaveText(`Switch off till (${host})`);
    await reviewer.press("y");
    await expect(page.getByText(`in every ${host} session. It takes effect`)).toBeVisible();
  }
  await switchOff("Claude Code");
  await reviewer.visit("/agents");
  await expect(page.getByRole("row", { name: /^till/ })).toContainText("on in Copilot");
  await switchOff("Copilot");
  await expect(page.getByText(/^\d+ tokens saved in Copilot, \d+ tokens saved in Claude Code$/)).toBeVisible();
});

test("with Agent Script alone, no screen speaks of skills, plugins or transcripts", async ({ page, box, reviewer }) => {
  box.write({
    "project/sfdx-project.json": "{}",
    "project/shop.agent": 'start_agent router:\n   description: "Routes."\n',
  });
  await reviewer.start();
  for (const route of ["/", "/savings", "/session", "/trends"]) {
    await reviewer.visit(route);
    await expect(page.locator("main")).not.toContainText(/\.claude|skills|memory|plugins|transcripts|--usage/i);
  }
});

test("a printed report keeps a long name whole, and a heading with what follows it", async ({ page, box }) => {
  const name = "CustomerAuthenticationAndVerification";
  const entry = { verdict: "Retire", action: "applied", reason: "Nobody has used it. ".repeat(20) };
  box.write({
    "home/.claude/agents/scout.md": agentFile("scout"),
    "home/.claude/stocktake/results.json": JSON.stringify({ agents: { [name]: entry } }),
  });
  box.write({ "report.html": box.run("report", "--format", "html").stdout });
  await page.setViewportSize({ width: 670, height: 900 });
  await page.emulateMedia({ media: "print" });
  await page.goto(pathToFileURL(box.at("report.html")).href);
  const countLines = (cell) => {
    const range = document.createRange();
    range.selectNode(cell.firstChild);
    return range.getClientRects().length;
  };
  expect(await page.getByRole("rowheader").evaluate(countLines)).toBe(1);
  for (const part of await page.locator("h2, h2 + p, thead").all())
    await expect(part).toHaveCSS("break-after", "avoid");
});
