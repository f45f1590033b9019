import { expect, test } from "vitest";
import { agentFile, sandbox, scanOf } from "@/lib/testing/sandbox";

function reported(body, folder = "home/.claude") {
  const box = sandbox({
    [`${folder}/agents/a.md`]: agentFile("a", "Does a.", body),
    "home/.claude/agents/helper.md": agentFile("helper"),
    "home/.claude/skills/there/SKILL.md": agentFile("there"),
    "home/.claude/rules/two words.md": "Text.\n",
  });
  const { findings } = scanOf(box, { dir: box.at(folder) });
  return findings
    .filter(({ topic }) => topic === "reference")
    .map(({ message, line, column }) => `${line}:${column} ${/"(.*)"/.exec(message)[1]}`);
}

test.each([
  ["Read ~/.claude/rules/gone.md.", "6:6 ~/.claude/rules/gone.md"],
  ["Before you write anything, read `$HOME/notes/style.md`.", "6:34 $HOME/notes/style.md"],
  ['```sh\nbash "${CLAUDE_PLUGIN_ROOT}"/scripts/scan.sh\n```', "7:7 ${CLAUDE_PLUGIN_ROOT}/scripts/scan.sh"],
  ["The guard is **hooks/guard.sh**, always hooks/guard.sh.", "6:16 hooks/guard.sh"],
  ["> ~/.claude/skills/gone-away/SKILL.mdを参照。", "6:3 ~/.claude/skills/gone-away/SKILL.md"],
  ["Follow [`rules/gone.md`](../rules/gone.md#top).", "6:26 ../rules/gone.md"],
  ['Call Task(subagent_type="ghost").', "6:26 ghost"],
  ["Hand tests to the `ghost` agent.", "6:20 ghost"],
  ["Apply the `gone` skill.", "6:12 gone"],
])("reports %j", (body, finding) => {
  expect(reported(body)).toEqual([finding]);
});

test.each([
  "Read ~/.claude/skills/there/SKILL.md, skills/there/SKILL.md and [this](../rules/two%20words.md).",
  "Use the `there` skill, the `helper` agent, or subagent_type: 'Explore'.",
  "Read ~/.claude/skills/<name>/SKILL.md, ~/.claude/rules/*.md and skills/my-skill/SKILL.md.",
  "Save the result to ~/.claude/rules/learned.md. Later, read ~/.claude/rules/learned.md.",
  "結果は `~/reports/today.md` に保存する。",
  "Read ~/.claude/rules/local.md if it exists.",
  "Cite the file (e.g. `rules/naming.md`).",
  "Check hooks/useAuth.ts, src/commands/run.md, .claude/handoff.md and ~/.aws/credentials.",
  "Weigh skills/experience. Search ~/.claude/projects/a/b.jsonl.",
  "Link as `[text](gone.md)`, to [the site](https://example.com/a.md), [up](#top) or [a source](URL).",
  "````markdown\n```sh\nls\n```\nSee [setup](docs/setup.md) and ~/.claude/rules/gone.md.\n````",
  "```markdown\n```sh\nls\n```\nSee [setup](docs/setup.md).\n```",
  "Ask the `other-plugin:expert` agent.",
  "Adapted from [the old one](../rules/gone.md) and ~/.claude/rules/gone.md.",
  "Read ~/.claude/rules/local.md. If it is missing, go on.",
  "Optional context:\n\n- ~/.claude/rules/a.md\n- [b](../rules/b.md)",
  "Check for `~/.claude/rules/local.md` first.",
  "```sh\nif [[ ! -f ~/.claude/hooks/x.sh ]]; then exit; fi\n```",
])("passes over %j", (body) => {
  expect(reported(body)).toEqual([]);
});

test("a project's agent finds the user's agents and skills, and is held to its own .claude", () => {
  expect(reported("The `helper` agent has the `there` skill. Read .claude/docs/gone.md.", "project/.claude")).toEqual([
    "6:48 .claude/docs/gone.md",
  ]);
});

test("a shared agent may count on what its installer puts in the home", () => {
  const body = "Read ~/.tool/guide.md, ~/.claude/tool/plan.md and ~/.claude/rules/gone.md.";
  expect(reported(body, "project/.claude")).toEqual(["6:51 ~/.claude/rules/gone.md"]);
  const box = sandbox({
    "project/agents/a.md": agentFile("a", "Does a.", body),
    "project/install.sh": "cp -r x ~/.claude",
  });
  expect(scanOf(box, { dir: "." }).findings.filter(({ topic }) => topic === "reference")).toEqual([]);
});
