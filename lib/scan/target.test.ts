import fs from "node:fs";
import { expect, test } from "vitest";
import { agentFile, sandbox } from "@/lib/testing/sandbox";
import { createDisk } from "./disk";
import { resolveTarget } from "./target";

const MANIFEST = ".claude-plugin/marketplace.json";

function boxWith(files) {
  const contentOf = (file) => (/(?<!README)\.md$/.test(file) ? agentFile("scout") : "{}");
  return sandbox(Object.fromEntries(files.map((file) => [file, contentOf(file)])));
}

test.each([
  ["r", ["r/agents/a.md"], "config-root", "r"],
  ["r/agents", ["r/agents/a.md"], "config-root", "r"],
  ["r/agents", ["r/agents/a.md", "r/agents/.claude/settings.local.json"], "config-root", "r"],
  ["r", ["r/agents/team/a.md", "r/.claude/settings.json"], "config-root", "r"],
  ["home", ["home/.claude/agents/a.md"], "config-root", "home/.claude"],
  ["home/.claude/agents", ["home/.claude/agents/.claude/agents/a.md"], "config-root", "home/.claude"],
  ["p", ["p/.claude/agents/a.md", "p/.opencode/agents/b.md", "p/agents/c.md"], "project", "p/.claude"],
  ["p/.claude", ["p/.claude/agents/a.md"], "project", "p/.claude"],
  ["p/.claude/agents", ["p/.claude/agents/a.md"], "project", "p/.claude"],
  ["p", ["p/.opencode/agents/a.md", "p/agents/README.md"], "project", "p/.opencode"],
  ["p/.opencode/agent", ["p/.opencode/agent/a.md"], "project", "p/.opencode"],
  ["p/.opencode/modes", ["p/.opencode/modes/a.md"], "project", "p/.opencode"],
  ["p", ["p/opencode.json", "p/agents/main.py"], "project", "p"],
  ["p", ["p/sfdx-project.json"], "project", "p"],
  ["agents", ["agents/.claude/agents/a.md"], "project", "agents/.claude"],
  ["agents", [`agents/${MANIFEST}`], "checkout", "agents"],
  ["m/agents", [`m/${MANIFEST}`, "m/agents/a.md"], "checkout", "m"],
  ["o", ["o/opencode.jsonc", "o/agent/a.md"], "host-root", "o"],
  ["opencode/agent", ["opencode/agent/a.md"], "host-root", "opencode"],
  ["opencode", ["opencode/a.md"], "plain", "opencode"],
  ["src/agent", ["src/agent/a.md"], "plain", "src/agent"],
  ["mes agents é", ["mes agents é/a.md", "mes agents é/.claude"], "plain", "mes agents é"],
  ["f/a.md", ["f/a.md"], "file", "f"],
])("%s, given %j, is a %s with the root %s", (dir, files, kind, root) => {
  const box = boxWith(files);
  expect(resolveTarget(box.at(dir), box.environment, createDisk())).toMatchObject({
    kind,
    root: box.at(root),
    userRoot: box.at(kind === "config-root" ? root : "home/.claude"),
  });
});

test("CLAUDE_CONFIG_DIR moves the user root", () => {
  const { environment, at } = sandbox();
  const moved = { ...environment, variables: { CLAUDE_CONFIG_DIR: "../work" } };
  expect(resolveTarget(null, moved, createDisk())).toMatchObject({ kind: "everywhere", userRoot: at("work") });
});

test.each([
  ["gone", "does not exist"],
  ["loop", "does not exist"],
  ["", "name is empty"],
])("%j is an error, and no fallback", (dir, message) => {
  const box = sandbox();
  fs.symlinkSync("loop", box.at("project/loop"));
  expect(() => resolveTarget(dir, box.environment, createDisk())).toThrow(message);
});
