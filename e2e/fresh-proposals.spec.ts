import { agentFile } from "./support/harness";
import { expect, test } from "./support/test";

const FILE = "home/.claude/agents/critic.md";
const SKILL = "home/.claude/skills/critic/SKILL.md";
const critic = (body) => agentFile("critic", "Reviews a diff.", body);

async function reachDecision(reviewer, review) {
  await reviewer.start();
  await reviewer.visit("/review");
  await reviewer.review(review);
  await reviewer.visit("/decide");
}

test("an edited Demote goes stale with its agent, and a grant needs a key of its own", { tag: "@core" }, async ({
  page,
  box,
  reviewer,
}) => {
  box.write({ [FILE]: critic("Read it.") });
  await reachDecision(reviewer, { verdict: "Demote" });
  await page.getByRole("checkbox", { name: /out of the list/ }).check();
  await expect(page.getByText("Nothing is added to it. Saves 3 words")).toBeVisible();
  await reviewer.press("e ControlOrMeta+a");
  await page.keyboard.insertText(agentFile("critic", "Reviews a diff.", "Read it twice.", "allowed-tools: Bash\n"));
  await reviewer.press("Escape");
  await expect(page.getByText("An edit of the text overrides these options.")).toBeVisible();
  await expect(page.getByRole("region", { name: "Hazards" })).toContainText("use Bash without asking");

  box.write({ [FILE]: critic("Read it.\nAdded in an editor.") });
  await reviewer.press("a y");
  await expect(page.getByRole("region", { name: "Your text against the new proposal" })).toContainText(
    "Added in an editor.",
  );
  expect([box.exists(FILE), box.exists(SKILL)]).toEqual([true, false]);

  await page.getByRole("button", { name: "Keep my text" }).click();
  await expect(page.getByRole("region", { name: "Hazards" })).toBeVisible();
  await reviewer.press("y y");
  await expect(page.locator("button[aria-keyshortcuts=y]")).toBeDisabled();
  await reviewer.press("a");
  await reviewer.decide("y");

  await page.getByRole("button", { name: "See the repair" }).click();
  await page.getByRole("button", { name: "Write this change" }).click();
  await expect(page.getByText("can use tools without asking")).toBeHidden();
  expect(box.read(SKILL)).toBe(critic("Read it twice."));
});

test("a cited line is followed by its text, and missed when it is gone", async ({ page, box, reviewer }) => {
  const order = "Only report issues above 80% confidence.";
  box.write({ [FILE]: critic(order) });
  await reachDecision(reviewer, { verdict: "Improve", nos: { 3: true } });

  box.write({ [FILE]: critic("Keep the cache warm.") });
  await reviewer.visit("/decide");
  await expect(page.getByText("can no longer be found")).toBeVisible();
  await expect(page.locator("button[aria-keyshortcuts=y]")).toBeDisabled();

  box.write({ [FILE]: critic(`Keep the cache warm.\n${order}`) });
  await reviewer.visit("/decide");
  await reviewer.decide("y");
  expect(box.read(FILE)).toContain("\nKeep the cache warm.\n");
  expect(box.read(FILE)).not.toContain(order);
});
