import fs from "node:fs";
import { agentFile } from "./support/harness";
import { expect, test } from "./support/test";

const AGENTS = "home/.claude/agents";
const LEDGER = "home/.claude/stocktake/results.json";

test.beforeEach(async ({ box, reviewer }) => {
  box.write(Object.fromEntries(["ant", "bee", "cod"].map((name) => [`${AGENTS}/${name}.md`, agentFile(name)])));
  await reviewer.start();
  await reviewer.visit("/review");
});

test("Decide goes onwards, and writes nothing after a pull or once the data folder is gone", async ({
  page,
  box,
  reviewer,
}) => {
  for (let count = 0; count < 3; count++) await reviewer.review({ verdict: "Retire", details: [undefined] });
  await expect(reviewer.heading).toHaveText("Retire ant");
  await reviewer.nextDecision();
  await reviewer.decide("y");
  await reviewer.nextDecision();
  await expect(reviewer.heading).toHaveText("Retire cod");

  const yes = page.locator("button[aria-keyshortcuts=y]");
  await expect(yes).toBeEnabled();
  const ledger = box.json(LEDGER);
  Object.assign(ledger.agents.cod, { verdict: "Keep", action: undefined, evaluated_at: "2999-01-01T00:00:00Z" });
  box.write({ [LEDGER]: JSON.stringify(ledger) });
  await yes.click();
  await expect(page.getByText("This decision is no longer open")).toBeVisible();
  expect([box.exists(`${AGENTS}/cod.md`), box.json(LEDGER).agents.cod.verdict]).toEqual([true, "Keep"]);

  await reviewer.visit("/decide");
  await expect(yes).toBeEnabled();
  fs.rmSync(box.at("data"), { recursive: true });
  await yes.click();
  await expect(page.getByText("The database is gone.")).toBeVisible();
  expect(box.exists(`${AGENTS}/ant.md`)).toBe(true);

  await reviewer.visit("/history");
  await page.locator("summary", { hasText: "bee" }).click();
  const [saved] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("button", { name: "Save the earlier file" }).click(),
  ]);
  expect([saved.suggestedFilename(), box.read(await saved.path())]).toEqual(["bee.md", agentFile("bee")]);
});

test("Review resumes where it stopped, and says what is saved and what is in force", async ({
  page,
  box,
  reviewer,
}) => {
  const status = (text) => expect(page.getByText(text, { exact: true })).toBeVisible();
  await reviewer.press("]");
  await expect(reviewer.heading).toHaveText("bee");
  await reviewer.answer();
  await reviewer.press("7 Enter n");
  await page.getByLabel("Evidence for that answer").fill("Nobody has asked for it");
  await status("Answers saved, verdict not yet");

  await reviewer.visit("/decide/summary");
  await reviewer.press("c");
  await expect(page.getByText("Nothing to decide yet")).toBeVisible();
  await reviewer.visit("/review");
  await expect(reviewer.heading).toHaveText("bee");
  await expect(page.getByLabel("Evidence for that answer")).toHaveValue("Nobody has asked for it");
  await page.getByLabel("Evidence for that answer").press("Enter");
  await reviewer.survivePressureTest();
  const reason = page.getByLabel("Reason, for the ledger");
  const written = `${await reason.inputValue()} In my own words.`;
  await reason.fill(written);
  await page.getByRole("button", { name: "Retire", pressed: true }).click();
  await expect(reason).toHaveValue(written);
  await reviewer.save();

  await reviewer.openReviewOf("bee");
  await status("Verdict saved");
  await reviewer.press("1");
  await status("Changes not in force yet");
  await reviewer.visit("/");
  await page.getByRole("button", { name: "Resume" }).click();
  await status("Retire is still in force.");
  expect(box.json(LEDGER).agents.bee).toMatchObject({ verdict: "Retire", reason: written });
  await page.getByRole("button", { name: "Discard the changes" }).click();
  await status("Verdict saved");
  await expect(reason).toHaveValue(written);
});
