import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { applyReplacements, buildOverlay } from "@/lib/model/changes/edit";
import { createScanner } from "@/lib/scan/scanner";
import { agentFile, sandbox } from "@/lib/testing/sandbox";
import { loadAgent } from "../loading/loader";
import { install, USER } from "../testing/plugins";
import { editor } from "./editor";

function opened(box, dir = null) {
  const scanner = createScanner({ dir }, box.environment);
  const context = scanner.context();
  const { agents } = scanner.scan();
  const overlay = (edits) => buildOverlay(edits, context.disk);
  return { context, agents, agent: agents[0], overlay, after: (edits) => scanner.scan(overlay(edits)) };
}

function own(text) {
  const { agent, context } = opened(sandbox({ [`${USER}/agents/a.md`]: text }));
  return { agent, context, edited: (edits) => applyReplacements(text, edits) };
}

describe("setDescription", () => {
  test.each([
    ['name: a\ndescription: "Old #1." # agreed', "name: a\n# agreed\ndescription: New."],
    ["name: a\ndescription: | # agreed\n  # Old.", "name: a\n# agreed\ndescription: New."],
    ["name: a\ndescription: &d Old.\nwhen-to-use: *d", "name: a\ndescription: &d New.\nwhen-to-use: *d"],
    ["  name: a\n  description: Old.", "  name: a\n  description: New."],
  ])("keeps the comments, anchor and indentation of %j", (before, after) => {
    const { agent, context, edited } = own(`---\n${before}\n---\nGo.\n`);
    expect(edited(editor.setDescription(agent, "New.", context))).toBe(`---\n${after}\n---\nGo.\n`);
  });

  test.each([
    ["sound frontmatter", "---\nname: a\ndescription: >\n  Old\n  text.\n# kept\ntools: Read\n---\nGo.\n"],
    [
      "frontmatter that needs the host's repair",
      "---\nname: a\ndescription: Old.\n# kept\nx: a: b\ntools: Read\n---\nGo.\n",
    ],
  ])("any text loads back from %s", (_, text) => {
    const { agent, context, edited } = own(text);
    const piece = fc.oneof(
      fc.constantFrom("---", "-", "\n", ": ", " #", '"', "'", "\\", " ", "\t", "true", "12", "\u2028", "\r"),
      fc.string({ unit: "binary" }),
    );
    const description = fc
      .array(piece)
      .map((pieces) => pieces.join(""))
      .filter((each) => each.trim() !== "" && !/\\n|\r\n/.test(each));
    fc.assert(
      fc.property(description, (wanted) => {
        const after = edited(editor.setDescription(agent, wanted, context));
        expect(loadAgent(after).listingLine).toBe(`- a: ${wanted} (Tools: Read)`);
        expect(after).toContain("\n# kept\n");
      }),
      { numRuns: 400 },
    );
  });

  test.each([["Reads C:\\new"], [" "]])("refuses %j, which the host would not read back", (wanted) => {
    const { agent, context } = own(agentFile("a"));
    expect(() => editor.setDescription(agent, wanted, context)).toThrow(agent.path);
  });
});

test.each([
  ["tools: Read # few", "tools: Read, Bash(git:*), Edit # few"],
  ['tools: "Read"', 'tools: "Read, Bash(git:*), Edit"'],
  ["tools: [Read]", 'tools: [Read, "Bash(git:*)", Edit]'],
  ['tools: ["Read"]', 'tools: ["Read", "Bash(git:*)", "Edit"]'],
  ["tools:\n- Read", 'tools:\n- Read\n- "Bash(git:*)"\n- Edit'],
  ["tools: []", 'tools: "Read, Bash(git:*), Edit"'],
  ["model: opus", "model: opus"],
])("addTools keeps the form of %j", (before, after) => {
  const { agent, context, edited } = own(agentFile("a", "A.", "Go.", `${before}\n`));
  expect(edited(editor.addTools(agent, ["Read", "Bash(git:*)", "Edit"], context))).toBe(
    agentFile("a", "A.", "Go.", `${after}\n`),
  );
});

test("edits to the description and the body combine, and keep the file's ending", () => {
  const { agent, context, edited } = own(agentFile("a", "Old.", "One.\nTwo."));
  const edits = [
    ...editor.setDescription(agent, "New.", context),
    ...editor.replacePassage(agent, agent.body[0], "One.\nToo!", context),
    ...editor.appendToBody(agent, "## More\n", context),
  ];
  expect(edited(edits)).toBe(agentFile("a", "New.", "One.\nToo!\n\n## More"));
});

describe("removals", () => {
  test("deleting says which copy will load instead", () => {
    const { agents, context } = opened(
      sandbox({ [`${USER}/agents/a.md`]: agentFile("a"), "project/.claude/agents/a.md": agentFile("a") }),
    );
    const [removal] = editor.removals(
      agents.find(({ scope }) => scope === "project"),
      new Set(),
      context,
    );
    expect(removal).toMatchObject({
      notes: [expect.stringContaining("~/.claude/agents/a.md")],
      edits: [{ kind: "delete" }],
    });
  });

  test("deleting from a checkout takes the file off its manifest", () => {
    const box = sandbox({
      "kit/.claude-plugin/plugin.json": '{ "agents": ["./a.md", "./b.md"] }',
      "kit/a.md": agentFile("a"),
      "kit/b.md": agentFile("b"),
    });
    const { agent, context, after } = opened(box, box.at("kit"));
    expect(after(editor.removals(agent, new Set(), context)[0].edits)).toMatchObject({
      problems: [],
      agents: [{ name: "kit:b" }],
    });
  });

  test("a plugin agent is denied, and the plugin is offered once all of its agents are leaving", () => {
    const box = sandbox();
    install(box, { "agents/a.md": agentFile("a"), "agents/b.md": agentFile("b"), "skills/s/SKILL.md": agentFile("s") });
    const { agents, agent, context, after } = opened(box);
    expect(editor.removals(agent, new Set(), context)).toHaveLength(1);

    const [deny, disable] = editor.removals(agent, new Set([agents[1].id]), context);
    expect(after(deny.edits).agents.map(({ status }) => status)).toEqual(["disabled", "active"]);
    expect(after(disable.edits).agents.map(({ status }) => status)).toEqual(["disabled", "disabled"]);
    expect(disable.notes).toEqual(["You also lose 1 skill: kit:s."]);
  });

  test("a plugin that the project enables is disabled in the local settings", () => {
    const box = sandbox({ "project/.claude/settings.json": '{ "enabledPlugins": { "kit@market": true } }' });
    install(box, { "agents/a.md": agentFile("a") });
    const { agent, context, after } = opened(box);
    expect(after(editor.removals(agent, new Set(), context)[1].edits).agents[0].statusReason).toContain(
      "settings.local.json",
    );
  });
});

describe("fork", () => {
  test("a plugin's agent becomes the user's, under a free name and with no new powers", () => {
    const box = sandbox({ [`${USER}/agents/z.md`]: agentFile("a") });
    install(box, { "agents/a.md": "---\nwhen-to-use: Old.\npermissionMode: bypassPermissions\n---\nGo.\n" });
    const { agent, context, after } = opened(box);
    const { agents } = after(editor.fork(agent, agent.excerpt.text.replace("Old", "New"), context));
    expect(agents).toMatchObject([
      { name: "kit:a", status: "disabled" },
      {
        name: "kit-a",
        scope: "user",
        status: "active",
        description: "New.",
        fields: [{ name: "name" }, { name: "description" }],
      },
      { name: "a", status: "active" },
    ]);
  });

  test("a managed agent's copy is not caught by the rule that denies the original", () => {
    const { agent, context, after } = opened(sandbox({ "managed/.claude/agents/a.md": agentFile("a") }));
    expect(after(editor.fork(agent, agent.excerpt.text, context)).agents).toMatchObject([
      { name: "a", status: "disabled" },
      { name: "my-a", status: "active" },
    ]);
  });
});

describe("toSkill", () => {
  test("writes a skill's keys", () => {
    const { agent, context } = own(
      agentFile("My Agent", "Use when: asked", "Go.", "tools: [Read, Bash]\nmodel: opus\norigin: wiki\n"),
    );
    expect(editor.toSkill(agent, context)).toMatchObject({
      name: "my-agent",
      text: '---\nname: my-agent\ndescription: "Use when: asked"\norigin: wiki\n---\n\nGo.\n',
    });
  });

  test.each([
    ["project", "project/.claude/agents/a.md", "project/.claude/skills"],
    ["market", "market/one/agents/a.md", "market/one/skills"],
    ["set", "set/a.md", null],
  ])("in %s, puts %s under %s", (dir, file, folder) => {
    const box = sandbox({
      [file]: agentFile("a"),
      "market/.claude-plugin/marketplace.json": '{ "plugins": [{ "name": "one", "source": "./one" }] }',
    });
    const { agent, context } = opened(box, box.at(dir));
    expect(editor.toSkill(agent, context).folder).toBe(folder && box.at(folder));
  });
});
