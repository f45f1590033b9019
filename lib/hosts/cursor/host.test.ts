import { expect, test } from "vitest";
import { enter, readStatuses } from "@/lib/hosts/kit/testing/situations";
import { agentFile, scanOf } from "@/lib/testing/sandbox";

test("the project beats the user, .cursor beats the other folders, and plugins come last", () => {
  const box = enter({
    "home/.claude/agents/b.md": agentFile("b"),
    "home/.cursor/agents/a.md": agentFile("a"),
    "home/.cursor/plugins/local/kit/.cursor-plugin/plugin.json": '{ "name": "kit", "agents": ["bots/c.md"] }',
    "home/.cursor/plugins/local/kit/bots/c.md": agentFile("c"),
    "project/.claude/agents/a.md": agentFile("a"),
    "project/.codex/agents/d.toml": 'name = "d"',
    "project/.cursor/agents/a.md": "No frontmatter.\n",
  });
  expect(readStatuses(box, "cursor")).toEqual({
    "home/.claude/agents/b.md": "active",
    "home/.cursor/agents/a.md": "shadowed",
    "home/.cursor/plugins/local/kit/bots/c.md": "active",
    "project/.claude/agents/a.md": "shadowed",
    "project/.cursor/agents/a.md": "active",
  });
});

test("its own fields are no finding, and a malformed file is counted and never blocks", () => {
  const box = enter({
    "project/.cursor/agents/broken.md": agentFile("broken", "Use when: lost"),
    "project/.cursor/agents/sound.md": agentFile("sound", "Reads.", "Do.", "readonly: true\nis_background: true\n"),
  });
  expect(scanOf(box, { dir: ".", strict: true }).agents).toMatchObject([
    { listingLine: "- broken: Use when: lost", findings: [{ rule: "cursor/may-not-load", severity: "warning" }] },
    { listingLine: "- sound: Reads.", findings: [] },
  ]);
});
