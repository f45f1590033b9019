import { execFileSync } from "node:child_process";
import fs from "node:fs";
import which from "which";
import { agentFile } from "./support/harness";
import { expect, test } from "./support/test";

test("Trends reaches back through git, with years on its axis", async ({ page, box, reviewer }) => {
  fs.symlinkSync(which.sync("git"), box.at("bin", "git"));
  const git = (date, ...args) =>
    execFileSync(box.at("bin", "git"), ["-c", "user.name=t", "-c", "user.email=t@example.invalid", ...args], {
      cwd: box.at("project"),
      env: { ...box.env, GIT_AUTHOR_DATE: date, GIT_COMMITTER_DATE: date },
      stdio: "pipe",
    });
  for (const year of [2023, 2024, 2025]) {
    box.write({ [`project/.claude/agents/of-${year}.md`]: agentFile(`of-${year}`) });
    for (const args of [["init"], ["add", "."], ["commit", "-m", "Add"]]) git(`${year}-03-01T12:00:00Z`, ...args);
  }

  const server = await reviewer.start(".");
  await expect(async () => {
    await reviewer.visit("/trends");
    await expect(page.locator("svg text", { hasText: "2023" }).first()).toBeVisible({ timeout: 2_000 });
  }).toPass();
  expect(server.stderr()).not.toContain("could not");
});
