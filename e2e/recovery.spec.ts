import { openDatabase } from "@/db/open";
import { recordChange } from "@/lib/apply/journal";
import { planSteps } from "@/lib/apply/plan";
import { agentFile } from "./support/harness";
import { expect, test } from "./support/test";

const [TARGET, SOURCE] = ["home/.claude/agents/target.md", "home/.claude/agents/source.md"];
const MERGED = agentFile("target", "Does both jobs.");

/** As a process leaves it that dies between a merge's edit and its removal. */
function interruptMerge(box) {
  box.write({ [TARGET]: agentFile("target"), [SOURCE]: agentFile("source") });
  const { db, close } = openDatabase(box.at("data"));
  const overlay = new Map([
    [box.at(TARGET), MERGED],
    [box.at(SOURCE), null],
  ]);
  recordChange(db, { title: "Merge source into target", steps: planSteps(overlay), now: Date.now() });
  close();
  box.write({ [TARGET]: MERGED });
}

for (const [choice, target, hasSource] of [
  ["Finish", MERGED, false],
  ["Roll back", agentFile("target"), true],
]) {
  test(`an interrupted change waits until it is told to ${choice}`, async ({ page, box, reviewer }) => {
    interruptMerge(box);
    await reviewer.start();
    await page.getByRole("link", { name: "Finish or roll back" }).click();
    await expect(page.getByText("not written yet")).toBeVisible();
    expect([box.read(TARGET), box.exists(SOURCE)]).toEqual([MERGED, true]);

    await page.getByRole("button", { name: choice }).click();
    await expect(page.getByText("change was interrupted")).toBeHidden();
    expect([box.read(TARGET), box.exists(SOURCE)]).toEqual([target, hasSource]);
  });
}
