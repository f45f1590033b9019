import { expect, test } from "vitest";
import { enter } from "@/lib/hosts/kit/testing/situations";
import { createScanner } from "@/lib/scan/scanner";
import { agentFile, scanOf } from "@/lib/testing/sandbox";
import { switches } from "../switches/switches";

const json = JSON.stringify;
const OWN = { "project/.git/HEAD": "", "home/.claude/agents/a.md": agentFile("a") };
const WORKTREE = {
  "project/.claude/agents/main.md": agentFile("main"),
  "project/.claude/skills/s/SKILL.md": agentFile("s"),
  "project/.git/worktrees/wt/commondir": "../..\n",
  "wt/.git": "gitdir: ../project/.git/worktrees/wt\n",
};
const SKILL_PLUGIN = {
  "project/.claude/skills/x/.claude-plugin/plugin.json": json({ name: "kit", defaultEnabled: false }),
  "project/.claude/skills/x/agents/p.md": agentFile("p"),
  "home/.claude/settings.json": json({ enabledPlugins: { "kit@skills-dir": true } }),
};
const TRUST = { "home/.claude.json": json({ projects: { "@ROOT@/project": { hasTrustDialogAccepted: true } } }) };
const policy = (parts) => ({ "managed/managed-settings.json": json({ strictPluginOnlyCustomization: parts }) });
const denying = (rule, more) => ({ "home/.claude/settings.json": json({ permissions: { deny: [rule] }, ...more }) });

test.each([
  ["Task is denied", denying("Task"), "project", []],
  ["a value has the wrong type", denying("Agent(a)", { model: 5 }), "project", ["a"]],
  ["a key is unknown", denying("Agent(a)", { novel: 5 }), "project", []],
  ["the policy is whole", { ...policy(true), "managed/.claude/agents/m.md": agentFile("m") }, "project", ["m"]],
  ["the policy is about hooks", policy(["hooks"]), "project", ["a"]],
  ["the policy is the user's", denying("Read", { strictPluginOnlyCustomization: true }), "project", ["a"]],
  ["a worktree has its own", { ...WORKTREE, "wt/.claude/agents/w.md": agentFile("w") }, "wt", ["a", "w"]],
  ["a worktree has none", WORKTREE, "wt/sub", ["a", "main"]],
  ["the project is not trusted", SKILL_PLUGIN, "project", ["a"]],
  ["a setting beats defaultEnabled", { ...SKILL_PLUGIN, ...TRUST }, "project", ["a", "kit:p"]],
])("where %s", (_, files, cwd, active) => {
  const { agents } = scanOf(enter({ ...OWN, ...files }, cwd));
  expect(agents.filter(({ status }) => status === "active").map(({ name }) => name)).toEqual(active);
});

test("an ignored file is a blocking finding, hides no skill, and takes no switch", () => {
  const box = enter({
    ...OWN,
    "home/.claude/skills/s/SKILL.md": agentFile("s"),
    "home/.claude/settings.json": '{\n"skillOverrides": { "s": "off" },\n"cleanupPeriodDays": 0\n}',
  });
  const scanner = createScanner({ dir: null }, box.environment);
  const { findings, resident, agents } = scanner.scan();
  expect(findings.filter(({ severity }) => severity !== "info")).toMatchObject([
    { rule: "claude-code/ignored-settings", severity: "blocking", line: 3 },
  ]);
  expect(resident).toMatchObject([{ name: "s", sent: true }]);
  expect(() => switches.turnOff(agents[0], scanner.context())).toThrow("would do nothing");
});

test("the policy keeps the user's skills out, and a worktree borrows none", () => {
  const skill = { "home/.claude/skills/s/SKILL.md": agentFile("s") };
  expect(scanOf(enter({ ...skill, ...policy(true) })).resident).toMatchObject([{ name: "s", sent: false }]);
  expect(scanOf(enter(WORKTREE, "wt")).resident).toEqual([]);
});

test("from a subfolder, a project's agent is switched off at the repository's root", () => {
  const box = enter({ "project/.git/HEAD": "", "project/.claude/agents/b.md": agentFile("b") }, "project/sub");
  const scanner = createScanner({ dir: null }, box.environment);
  const { edits } = switches.turnOff(scanner.scan().agents[0], scanner.context());
  expect(edits).toMatchObject([{ path: box.at("project/.claude/settings.local.json") }]);
});

test.each([
  [{}, ["blocking"]],
  [{ ANTHROPIC_BASE_URL: "https://api.anthropic.com" }, ["blocking"]],
  [{ ANTHROPIC_BASE_URL: "https://gateway.example" }, ["info"]],
  [{ ANTHROPIC_BASE_URL: "https://gateway.example", ANTHROPIC_DEFAULT_OPUS_MODEL: "glm-4.6" }, []],
])("a foreign model under %j", (env, severities) => {
  const box = enter({
    "project/.claude/agents/a.md": agentFile("a", "Does a.", "Go.", "model: glm-4.6\n"),
    "home/.claude/settings.json": json({ env }),
  });
  const findings = scanOf(box, { dir: "." }).findings.filter(({ rule }) => rule.endsWith("-model"));
  expect(findings.map(({ severity }) => severity)).toEqual(severities);
});
