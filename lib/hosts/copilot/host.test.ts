import { expect, test } from "vitest";
import { enter, readStatuses } from "@/lib/hosts/kit/testing/situations";
import { applyReplacements } from "@/lib/model/changes/edit";
import { agentFile, scanOf } from "@/lib/testing/sandbox";

const withFields = (more) => agentFile("scout", "Finds.", "Look.", `${more}\n`);
const scanOne = (text) => scanOf(enter({ "project/.github/agents/scout.agent.md": text })).agents[0];

test("the nearest .github wins, any .github beats .claude, and the walk ends at the repository", () => {
  const box = enter(
    {
      ".github/agents/outside.md": agentFile("outside"),
      "project/.git/HEAD": "",
      "project/.github/agents/a.md": agentFile("a"),
      "project/.github/agents/b.md": agentFile("b"),
      "project/app/.claude/agents/b.md": agentFile("b"),
      "project/app/.github/agents/a.agent.md": agentFile("a"),
      "project/app/.github/agents/a.md": agentFile("a"),
    },
    "project/app",
  );
  expect(readStatuses(box, "copilot")).toEqual({
    "project/.github/agents/a.md": "shadowed",
    "project/.github/agents/b.md": "active",
    "project/app/.claude/agents/b.md": "shadowed",
    "project/app/.github/agents/a.agent.md": "active",
    "project/app/.github/agents/a.md": "shadowed",
  });
});

test("under the home it reads ~/.github but not ~/.claude, and COPILOT_HOME moves its own folder", () => {
  const files = [".github", "home/.github", "home/.claude", "home/.copilot", "moved"].map((folder, index) => [
    `${folder}/agents/a${index}.md`,
    agentFile(`a${index}`),
  ]);
  const box = enter(Object.fromEntries(files), "home/work");
  box.environment.variables.COPILOT_HOME = box.at("moved");
  expect(readStatuses(box, "copilot")).toEqual({
    "home/.github/agents/a1.md": "active",
    "moved/agents/a4.md": "active",
  });
});

test("a plugin of a local marketplace is read in place, if it is enabled", () => {
  const box = enter({
    "home/.copilot/settings.json": JSON.stringify({
      enabledPlugins: { "on@shop": true, "off@shop": false },
      extraKnownMarketplaces: { shop: { source: { source: "directory", path: "@ROOT@/shop" } } },
    }),
    "shop/.github/plugin/marketplace.json": JSON.stringify({
      plugins: ["on", "off", "other"].map((name) => ({ name, source: `./${name}` })),
    }),
    ...Object.fromEntries(["on", "off", "other"].map((name) => [`shop/${name}/agents/a.md`, agentFile("ignored")])),
  });
  expect(scanOf(box).agents.map(({ name, status }) => `${name} ${status}`)).toEqual(["off:a disabled", "on:a active"]);
});

test.each([
  ["tools: Read, Grep, Bash", ["view", "grep", "glob", "bash"]],
  ["tools: [edit, docs/*]", ["create", "edit", "docs/*"]],
  ["tools: []", []],
  ["tools: [codebase]", []],
])("%s grants %j", (tools, granted) => {
  expect(scanOne(withFields(tools)).grant).toEqual({ kind: "only", tools: granted });
});

test("disallowedTools is reported only where it would have taken something away", () => {
  expect(scanOne(withFields("tools: Read\ndisallowedTools: Write")).findings).toEqual([]);
  expect(scanOne(withFields("tools: Read, Bash\ndisallowedTools: Write, Bash")).findings).toMatchObject([
    { rule: "copilot/ignored-restriction", line: 5, message: expect.stringContaining("still use Bash.") },
  ]);
});

test("an unquoted colon blocks, and its fix makes the agent load", () => {
  const text = agentFile("scout", 'Use when: "lost"');
  const [finding] = scanOne(text).findings;
  expect(finding).toMatchObject({ severity: "blocking", line: 3 });
  expect(scanOne(applyReplacements(text, finding.fix.edits))).toMatchObject({
    status: "active",
    listingLine: '- **scout**: Use when: "lost"',
  });
});

test("what is written for VS Code is inventoried, and never blocks", () => {
  const { agents, findings } = scanOf(
    enter({
      "project/.github/agents/picker.agent.md": "---\ntarget: vscode\n---\nPick.\n",
      "project/.vscode/settings.json": '// Ours\n{ "chat.agentFilesLocations": { "bots": true, "old": false } }',
      "project/bots/bare.md": "Just a prompt.\n",
      "project/old/gone.md": agentFile("gone"),
    }),
  );
  expect(agents.map(({ name, status }) => `${name} ${status}`)).toEqual(["bare active", "picker not-loaded"]);
  expect(findings.map(({ severity }) => severity)).toEqual(["warning"]);
});

test("an optional key with no value does not block", () => {
  expect(scanOne(withFields("model:\ntools:"))).toMatchObject({ status: "active", grant: { kind: "all" } });
});

test("a prompt file launches an agent, also one in Claude Code's folder", () => {
  const { agents, graph } = scanOf(
    enter({
      "project/.claude/agents/judge.md": agentFile("judge"),
      "project/.github/agents/scout.agent.md": agentFile("scout", "Finds.", 'Call task with agent_type: "judge".'),
      "project/.github/prompts/find.prompt.md": "---\nagent: scout\n---\nFind it.\n",
    }),
  );
  expect(agents.map((agent) => graph.reachedBy(agent))).toEqual(["name", "name"]);
});

test("settings that do not parse are named with their line, and the agents are still read", () => {
  const box = enter({ "home/.copilot/settings.json": "{\n  oops\n}", "home/.copilot/agents/a.md": agentFile("a") });
  expect(scanOf(box)).toMatchObject({ agents: [{ name: "a" }], problems: [{ line: 2, unknownScope: "user" }] });
});
