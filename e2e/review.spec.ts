import { agentFile } from "./support/harness";
import { expect, test } from "./support/test";

const LEDGER = "home/.claude/stocktake/results.json";
const SUPPRESSING = "Review the diff.\n\nOnly report issues above 80% confidence.\nDo not report minor issues.";

test.beforeEach(async ({ box, reviewer }) => {
  box.write({
    "home/.claude/agents/critic.md": agentFile("critic", "Reviews a diff for bugs.", SUPPRESSING),
    "home/.claude/agents/poet.md": agentFile("poet", "Writes verse."),
  });
  await reviewer.start();
  await reviewer.visit("/review");
  await expect(reviewer.heading).toHaveText("critic");
});

test("a clean agent takes nine keys, and the ledger begins with the first verdict", async ({ page, box, reviewer }) => {
  await reviewer.press("y y y y y y y 1");
  await expect(page.getByText("Answers saved, verdict not yet")).toBeVisible();
  expect(box.exists(LEDGER)).toBe(false);
  await reviewer.save();
  await expect(reviewer.heading).toHaveText("poet");
  expect(Object.keys(box.json(LEDGER).agents)).toEqual(["critic"]);
});

test("a No cites the line in view, needs its evidence, and can be undone", async ({ page, reviewer }) => {
  await reviewer.press("y y e n");
  const evidence = page.getByLabel("Evidence for the No");
  await expect(evidence).toHaveValue("Line 9: “Do not report minor issues.”");
  await reviewer.press("ControlOrMeta+a Backspace Enter");
  await expect(evidence).toBeFocused();
  await reviewer.press("Escape n");
  await expect(evidence).toBeFocused();
  await reviewer.press("Escape u u");
  await expect(page.locator("[aria-current=step]")).toContainText("Does the body deliver");
});

test("a dismissed candidate stays dismissed until its line changes", async ({ page, box, reviewer }) => {
  await Promise.all([
    page.waitForResponse((response) => response.request().postData()?.includes("dismissed")),
    reviewer.press("j j x"),
  ]);
  await reviewer.visit("/review");
  const row = page.getByRole("button", { name: /Free of suppression/ });
  await expect(row).toContainText("1 to look at");

  box.write({ "home/.claude/agents/critic.md": box.read("home/.claude/agents/critic.md").replace("80%", "90%") });
  await page.getByRole("button", { name: "Rescan" }).click();
  await expect(row).toContainText("2 to look at");
});

test("a refuted verdict goes back to the picker, and stays in the record", async ({ page, box, reviewer }) => {
  await reviewer.answer({ 5: "The host reviews diffs itself" });
  await expect(page.getByRole("button", { name: /^Dissolve/ })).toContainText("Suggested");
  await reviewer.press("6");
  await reviewer.confirm("/code-review");
  await reviewer.press("y Enter y");
  await reviewer.confirm("It knows our conventions");
  // An extra ability alone refutes nothing: the counter-question decides.
  await expect(page.getByText("Does that ability need a subagent")).toBeVisible();
  await reviewer.press("y");
  await reviewer.confirm("It has to see the diff with fresh eyes");
  await expect(page.getByText("Dissolve was refuted.")).toBeVisible();

  await reviewer.press("1");
  await reviewer.save();
  expect(box.json(LEDGER).agents.critic).toMatchObject({ verdict: "Keep", dissolve_candidate: true });
  await reviewer.visit("/decide/summary");
  await expect(page.getByRole("row", { name: /^critic/ })).toContainText("Dissolve candidate");
  await reviewer.visit("/history");
  await reviewer.press("j Enter");
  await expect(page.getByText("It has to see the diff with fresh eyes")).toBeVisible();
});

test("the reason can be rewritten, but not to nothing", async ({ page, box, reviewer }) => {
  await reviewer.press("y y y y y y y 1 e ControlOrMeta+a");
  await page.keyboard.type("Not needed");
  await expect(page.getByRole("button", { name: "Save and go on" })).toBeDisabled();
  await reviewer.press("ControlOrMeta+a");
  await page.keyboard.type("The only agent that reads every diff before release.");
  await reviewer.save();
  expect(box.json(LEDGER).agents.critic.reason).toBe("The only agent that reads every diff before release.");
});

test("a second tab's stale save is refused", async ({ page, context, reviewer }) => {
  const other = await context.newPage();
  await other.goto(page.url());
  await other.getByRole("button", { name: "Yes", exact: true }).click();
  await expect(other.getByText("Saved", { exact: true })).toBeVisible();

  await reviewer.press("n");
  await expect(page.getByText("moved on in another tab")).toBeVisible();
  await page.getByRole("button", { name: "Reload" }).click();
  await expect(page.getByRole("button", { name: /Worth its place\? Yes/ })).toBeVisible();
});

test("single-key shortcuts can be switched off", async ({ page, reviewer }) => {
  await reviewer.press("?");
  await page.getByLabel("Use single-key shortcuts").uncheck();
  await reviewer.press("Escape y");
  await page.getByRole("button", { name: "Yes", exact: true }).click();
  await expect(page.locator("[aria-current=step]")).toContainText("Does the body deliver");
});

test("the next audit queues what changed, with its diff and its earlier answers", async ({ page, box, reviewer }) => {
  await reviewer.review({ verdict: "Improve", nos: { 3: true } });
  await reviewer.review({ nos: { 1: "Too terse to choose by" } });
  await reviewer.decide("s");
  await reviewer.nextDecision();
  await reviewer.press("c");
  await expect(page.getByText("The audit is closed.")).toBeVisible();

  box.write({ "home/.claude/agents/poet.md": agentFile("poet", "Writes verse for birthdays.") });
  await reviewer.visit("/");
  await page.getByRole("button", { name: "Rescan" }).click();
  await expect(reviewer.heading).toContainText("2 more than at the last audit");
  await page.getByRole("button", { name: "Review 1 changed" }).click();
  await expect(page.getByText("changed since its review")).toBeVisible();
  await expect(page.getByText("Last time: No. Too terse to choose by")).toBeVisible();
  await page.getByRole("button", { name: "See what changed since" }).click();
  await expect(page.getByLabel("poet, after")).toContainText("for birthdays");
  await reviewer.press("Escape");

  await reviewer.review();
  await expect(reviewer.heading).toHaveText("Improve critic");
});
