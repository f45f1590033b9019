import { randomUUID } from "node:crypto";
import { expect, test } from "vitest";
import { cli } from "@/cli/testing/run";
import { runClaude } from "./testing/hosts";
import { installHook, launch, prepareTeam, skillFile } from "./testing/team";

test("usage counts each launch and skill once, from the transcripts and the hook's log together", async () => {
  const forked = skillFile("Reviews apart.", "Review it.", "context: fork\nagent: reviewer\n");
  const box = prepareTeam({ "home/.claude/skills/apart/SKILL.md": forked });
  installHook(box, "usage");
  const session = randomUUID();
  await runClaude(box, {
    args: ["--session-id", session],
    calls: [
      launch("scout"),
      launch("Scout"),
      launch("kit:cloud"),
      launch("nobody"),
      ["Skill", { skill: "notes" }],
      ["Skill", { skill: "apart" }],
      launch("local", { run_in_background: true }),
    ],
  });
  // A fork copies the records of its session.
  await runClaude(box, { args: ["--resume", session, "--fork-session"] });
  await runClaude(box, { cwd: "other", prompt: "/kit:deploy", args: ["--agent", "checker"] });

  const { agents, skills, sources } = JSON.parse(cli(box, ["usage", "--json"]).stdout);
  expect(agents).toMatchObject({
    scout: { seen: 2, failed: 0, tokens: 240 },
    "kit:cloud": { seen: 1 },
    "kit:metal": { seen: 0 },
    reviewer: { seen: 1 },
    local: { seen: 1 },
    checker: { main_sessions: 1 },
    nobody: { seen: 0, failed: 1, defined: false },
  });
  expect(Object.fromEntries(skills.map(({ name, seen, typed }) => [name, [seen, typed]]))).toEqual({
    apart: [1, 0],
    notes: [1, 0],
    "kit:deploy": [1, 1],
  });
  expect(sources.filter(({ events }) => events > 0)).toMatchObject([{ skipped_lines: 0 }, { skipped_lines: 0 }]);
});
