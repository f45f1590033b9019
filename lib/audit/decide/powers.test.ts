import { describe, expect, test } from "vitest";
import { install } from "@/lib/hosts/claude-code/testing/plugins";
import { sandbox } from "@/lib/testing/sandbox";
import { AGENTS, appAt, appWith, ROOT } from "./testing/app";

const file = (name, fields = "") =>
  `---\nname: ${name}\ndescription: Does ${name}.\n${fields}\n---\n\n## ${name}\n\nGo.\n`;
const LAUNCH = 'Call Agent(subagent_type="source").\n';
const GUARD = "hooks:\n  PreToolUse:\n    - matcher: Bash\n      hooks: [{ type: command, command: ./guard.sh }]";
const SUPPRESSES = { nos: { suppression: "It sets a threshold." } };
const holdingBack = (name, fields) => `${file(name, fields)}Only report findings with confidence above 80%.\n`;

function merge(folder, source, target, more = {}) {
  const app = appWith({
    [`${folder}/source.md`]: file("source", source),
    [`${folder}/target.md`]: file("target", target),
    ...more,
  });
  const preview = app.preview(app.judge("source", "merge", { into: "target" }));
  return { ...preview, tools: preview.options.find(({ id }) => id === "tools") };
}

describe("a merge", () => {
  const OPENCODE = "project/.opencode/agents";
  const permitting = (rule) => `mode: subagent\npermission:\n  "*": deny\n  ${rule}`;

  test.each([
    [AGENTS, "tools: Read, Bash", "tools: Read", ["Bash"]],
    [OPENCODE, permitting("glob: allow"), permitting("read: allow"), ["glob"]],
  ])("in %s carries a tool that means the same in both", (folder, source, target, ticked) => {
    expect(merge(folder, source, target)).toMatchObject({ tools: { value: ticked }, hazards: [] });
  });

  test.each([
    ["hooks", AGENTS, `tools: Read, Bash\n${GUARD}`, "tools: Read"],
    ['"git log*": allow', OPENCODE, permitting('bash: { "*": deny, "git log*": allow }'), permitting("read: allow")],
    ["webfetch: ask", OPENCODE, permitting("webfetch: ask"), permitting("read: allow")],
    [
      "mcp_servers",
      "home/.gemini/agents",
      "tools: [mcp_db_query]\nmcp_servers: { db: { command: db } }",
      "tools: [glob]",
    ],
  ])("names %s as left behind, and ticks no tool", (limit, folder, source, target) => {
    const { tools, hazards } = merge(folder, source, target);
    expect(tools).toMatchObject({ value: [], warning: expect.stringContaining(limit) });
    expect(hazards).toEqual([expect.stringContaining(limit)]);
  });

  test("ticks no tool for a target that asks no permission", () => {
    const { tools } = merge(AGENTS, "tools: Read, Bash", "tools: Read\npermissionMode: bypassPermissions");
    expect(tools).toMatchObject({ value: [], warning: expect.stringContaining("bypassPermissions") });
  });

  test("asks again before it hands a restricted agent's launches to one without that ban", () => {
    const source = "disallowedTools: Write, Bash";
    expect(merge(AGENTS, source, "").notes).toContain("Unlike source, target may use Write, Bash.");
    expect(merge(AGENTS, source, "", { [`${ROOT}/commands/go.md`]: LAUNCH }).hazards).toEqual([
      expect.stringContaining("target may use Write, Bash"),
    ]);
  });

  test.each([["tools: Read\ndisallowedTools: Write"], ["disallowedTools: Write"]])(
    "offers no tool that a target with %j denies, and says so",
    (target) => {
      const { tools, outcome } = merge(AGENTS, "tools: Read, Write", target);
      expect(tools).toBeUndefined();
      expect(JSON.stringify(outcome.breaks)).toContain("target may not use Write, which source could.");
    },
  );

  test("does not point a monorepo's launches at one package's agent", () => {
    const box = sandbox({
      "project/.claude/agents/source.md": file("source"),
      "project/.claude/commands/go.md": LAUNCH,
      "project/web/.claude/agents/target.md": file("target"),
    });
    const app = appAt(box, { dir: box.at("project") });
    const { options, hazards } = app.preview(app.judge("source", "merge", { into: "target" }));
    expect(options.find(({ id }) => id === "launches").value).toBe(false);
    expect(hazards).toEqual([expect.stringContaining("go")]);
  });
});

test("a Demote asks again before the model may start what only a person could", () => {
  const app = appWith({ "project/.github/agents/ship.agent.md": file("ship", "disable-model-invocation: true") });
  expect(app.preview(app.judge("ship", "demote")).hazards).toEqual([
    expect.stringContaining("disable-model-invocation: true"),
  ]);
});

test.each([
  [1, { [`${AGENTS}/audit.md`]: file("audit") }],
  [0, {}],
])("a removal in a named project has %i hazards about the user's namesake", (count, more) => {
  const box = sandbox({ "project/.claude/agents/audit.md": file("audit", "tools: Read"), ...more });
  const app = appAt(box, { dir: box.at("project") });
  const { hazards } = app.preview(app.judge("audit", "retire"));
  expect(hazards).toEqual(Array(count).fill(expect.stringMatching(/^~\/.claude\/agents\/audit.md defines audit too/)));
});

describe("the copy of a plugin's agent asks again", () => {
  test("where a setting names the original", () => {
    const box = sandbox({ "project/.claude/settings.json": '{ "permissions": { "ask": ["Agent(kit:ship)"] } }' });
    install(box, { "agents/ship.md": holdingBack("ship") });
    const app = appAt(box);
    expect(app.preview(app.judge("kit:ship", "improve", SUPPRESSES)).hazards).toEqual([
      expect.stringContaining("names kit:ship, and will not apply to the copy"),
    ]);
  });

  test.each([
    ["checker", "is called checker too"],
    ["code-review", "has a built-in agent"],
  ])("where the name %s is taken", (name, hazard) => {
    const plugin = "home/.copilot/installed-plugins/market/kit";
    const box = sandbox({
      [`${plugin}/plugin.json`]: '{ "name": "kit" }',
      [`${plugin}/agents/fixer.agent.md`]: holdingBack(name),
      "project/.github/agents/checker.agent.md": file("checker", "tools: [read]"),
    });
    const installedPlugins = [{ name: "kit", marketplace: "market", enabled: true, cache_path: box.at(plugin) }];
    box.write("home/.copilot/config.json", JSON.stringify({ installedPlugins }));
    const app = appAt(box);
    expect(app.preview(app.judge("fixer.agent.md", "improve", SUPPRESSES)).hazards).toContainEqual(
      expect.stringContaining(hazard),
    );
  });
});
