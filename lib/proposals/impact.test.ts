import path from "node:path";
import { expect, it } from "vitest";
import { createDisk } from "@/lib/scan/disk";
import { agentFile, sandbox, scanOf } from "@/lib/testing/sandbox";
import { findImpact } from "./impact";

function placesNaming(name, files, options) {
  const box = sandbox(files);
  const scan = scanOf(box, options);
  const agent = scan.agents.find((each) => each.name === name);
  return findImpact(agent, scan, createDisk())
    .map(({ kind, path: file, line }) => `${kind} ${path.relative(box.root, file).replaceAll(path.sep, "/")}:${line}`)
    .sort();
}

it("looks through every kind of file in every scope, but not the agent's own", () => {
  const places = placesNaming("planner", {
    "home/.claude/agents/planner.md": agentFile("planner", "Plans.", "You are the planner agent."),
    "home/.claude/skills/ship/SKILL.md":
      "---\nname: ship\ndescription: Ships.\nagent: planner\n---\nAny planner will do.\n",
    "home/.claude/hooks/log.sh": '[ "$type" = "planner" ]\n',
    "home/.claude/rules/work.md": "\r\nStart with `planner`.\r\n",
    "project/.claude/agents/lead.md": agentFile("lead", "Leads.", "Hand off to planner."),
    "project/.claude/commands/plan.md": "Use @planner.\n",
    "project/.claude/settings.json": '{\n"agent": "planner"\n}',
    "project/CLAUDE.md": "The planner subagent goes first.\n",
  });
  expect(places).toEqual([
    "agent project/.claude/agents/lead.md:6",
    "command project/.claude/commands/plan.md:1",
    "hook home/.claude/hooks/log.sh:1",
    "memory project/CLAUDE.md:1",
    "rule home/.claude/rules/work.md:2",
    "settings project/.claude/settings.json:2",
    "skill home/.claude/skills/ship/SKILL.md:4",
  ]);
});

it("knows a plugin's agent by its short name inside the plugin, and by its file", () => {
  const files = {
    "project/.claude-plugin/plugin.json": '{ "name": "kit" }',
    "project/agents/finder.md": agentFile("code-scout"),
    "project/commands/go.md": "Ask code-scout.\nOr kit:code-scout.\nSee agents/finder.md.\nNot the `finder`.\n",
  };
  const lines = [1, 2, 3].map((line) => `command project/commands/go.md:${line}`);
  expect(placesNaming("kit:code-scout", files, { dir: "." })).toEqual(lines);
});
