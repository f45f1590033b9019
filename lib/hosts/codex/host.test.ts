import fs from "node:fs";
import { expect, test } from "vitest";
import { enter, readStatuses } from "@/lib/hosts/kit/testing/situations";
import { buildOverlay } from "@/lib/model/changes/edit";
import { createDisk } from "@/lib/scan/disk";
import { lintPaths } from "@/lib/scan/lint";
import { mayBeDefinition } from "@/lib/scan/lint-layouts";
import { createScanner } from "@/lib/scan/scanner";
import { scanOf } from "@/lib/testing/sandbox";
import { codex } from "./host";

const toml = (name, more = "", description = `description = "Does ${name} work."\n`) =>
  `name = "${name}"\n${description}developer_instructions = "Work."\n${more}`;
const trust = (folder, level = "trusted") => `[projects."@ROOT@/${folder}"]\ntrust_level = "${level}"\n`;

test("layers run from the system's to the working directory's, under the repository's trust", () => {
  const box = enter(
    {
      "managed/codex/agents/a.toml": toml("a"),
      "home/.codex/config.toml": trust("project") + trust("project/in/most", "untrusted"),
      "home/.codex/agents/a.toml": toml("a"),
      "project/.git/HEAD": "",
      "project/.codex/agents/b.toml": toml("b"),
      "project/in/.codex/agents/b-c.toml": toml("b"),
      "project/in/.codex/agents/b/z.toml": toml(" b ", "", ""),
      "project/in/.codex/agents/upper.toml": toml("B"),
      "project/in/most/.codex/agents/b.toml": toml("b"),
    },
    "project/in/most",
  );
  expect(readStatuses(box, "codex")).toEqual({
    "managed/codex/agents/a.toml": "shadowed",
    "home/.codex/agents/a.toml": "active",
    "project/.codex/agents/b.toml": "shadowed",
    "project/in/.codex/agents/b-c.toml": "shadowed",
    "project/in/.codex/agents/b/z.toml": "active",
    "project/in/.codex/agents/upper.toml": "active",
    "project/in/most/.codex/agents/b.toml": "not-loaded",
  });
});

test("a fixed model or effort is paid for in the listing", () => {
  const [model, effort] = ['model = "m"\n', 'model_reasoning_effort = "low"\n'];
  const files = ["", model, effort, model + effort].map((more, at) => [
    `home/.codex/agents/${at}.toml`,
    toml(at, more),
  ]);
  const [bare, ...others] = scanOf(enter(Object.fromEntries(files))).agents.map((agent) => agent.listingLine);
  expect(bare).toBe("0: {\nDoes 0 work.\n}");
  expect(others.map((line) => line.length - bare.length)).toEqual([56 + 1, 67 + 3, 106 + 4]);
});

test("a link is listed and blocks, and a key that may be new only warns", () => {
  const box = enter({ "elsewhere.toml": toml("a"), "home/.codex/agents/b.toml": toml("b", "newer_key = 1\n") });
  fs.symlinkSync(box.at("elsewhere.toml"), box.at("home/.codex/agents/a.toml"));
  expect(scanOf(box).agents).toMatchObject([
    { status: "active", findings: [{ rule: "codex/cannot-launch", severity: "blocking" }] },
    { status: "not-loaded", findings: [{ rule: "codex/not-loaded", severity: "warning", line: 4 }] },
  ]);
});

test("a declared agent is edited where each value stands, and leaves with its file", () => {
  const config = '# Ours\n[agents.a]\ndescription = "Old." # Why\nconfig_file = "agents/a.toml"\n\n[tui]\nx = 1\n';
  const role = "# Top\ndeveloper_instructions = '''\nLook.\n'''\nmodel = \"m\"\n";
  const box = enter({ "home/.codex/config.toml": config, "home/.codex/agents/a.toml": role });
  const scanner = createScanner({ dir: null }, box.environment);
  const [[agent], context, { editor }] = [scanner.scan().agents, scanner.context(), codex];
  const preview = (edits) => [...buildOverlay(edits, context.disk).values()];

  expect(
    preview([
      ...editor.setDescription(agent, 'A "new" one.', context),
      ...editor.replacePassage(agent, agent.body[0], "Search.", context),
      ...editor.appendToBody(agent, "Report.", context),
    ]),
  ).toEqual([config.replace("Old.", 'A \\"new\\" one.'), role.replace("Look.", "Search.\n\nReport.")]);
  expect(preview(editor.removals(agent, new Set(), context)[0].edits)).toEqual(["# Ours\n\n[tui]\nx = 1\n", null]);

  box.write("home/.codex/config.toml", config.replace("Old.", "Other."));
  expect(scanOf(box).agents[0].sha256).not.toBe(agent.sha256);
});

test("a table inherits the file of the agent that it overrides, and leaves it behind", () => {
  const box = enter({
    "home/.codex/config.toml": trust("project"),
    "home/.codex/agents/a.toml": toml("a"),
    "project/.codex/config.toml":
      '[agents.a]\ndescription = "Ours."\n[mcp_servers.x]\nkey = "secret"\n[agents.a.more]\n',
  });
  const scanner = createScanner({ dir: null }, box.environment);
  const agent = scanner.scan().agents.find(({ status }) => status === "active");
  expect(agent).toMatchObject({ description: "Ours.", body: [{ text: "Work." }] });
  expect(agent.excerpt.text).not.toContain("secret");
  const [{ edits }] = codex.editor.removals(agent, new Set(), scanner.context());
  expect(edits.map(({ path }) => path)).toEqual([box.at("project/.codex/config.toml")]);
});

test("its files are linted by name, and other TOML is none of ours", () => {
  const box = enter({
    "project/.codex/agents/a.toml": toml("a", 'color = "red"\n'),
    "project/.codex/config.toml": "[agents.b]\n",
    "project/.cargo/config.toml": "[build]\n",
  });
  for (const file of [".codex/agents/a.toml", ".codex/config.toml"]) {
    expect(lintPaths([file], {}, box.environment).findings).toMatchObject([{ rule: "codex/not-loaded" }]);
    expect(mayBeDefinition(box.at("project", file), box.environment, createDisk())).toBe(true);
  }
  expect(mayBeDefinition(box.at("project/.cargo/config.toml"), box.environment, createDisk())).toBe(false);
});
