import fs from "node:fs";
import { expect, test } from "vitest";
import { hostWithId } from "@/lib/hosts/hosts";
import { agentFile, sandbox, scanOf } from "@/lib/testing/sandbox";
import { lintPaths } from "../lint";
import { createScanner } from "../scanner";

const PAGE = "---\ntitle: Guide\ndescription: How it works.\n---\n\nText.\n";
const COMMAND = "---\nname: ship\ndescription: Ships.\nmodel: opus\n---\n\nShip it.\n";
const SUBAGENT = "---\ndescription: Looks around.\nmode: subagent\n---\nLook.\n";
const STRAYS = { "docs/guide.md": PAGE, "docs/agents/about.md": PAGE, "notes/x.md": COMMAND.replace("model", "tag") };

const boxWith = (files) =>
  sandbox(Object.fromEntries(Object.entries(files).map(([file, text]) => [`project/${file}`, text])));
const describeAll = (box, { agents }) =>
  agents.map(({ host, name, root }) => `${host} ${name} ${root.slice(box.at("project").length)}`.trim()).sort();

test("every host's folder is found at any depth, and the rest is left alone", () => {
  const box = boxWith({
    ...STRAYS,
    "apps/api/.claude/agents/a.md": agentFile("a"),
    "apps/api/.claude/commands/ship.md": COMMAND,
    "apps/api/.claude/worktrees/w/.claude/agents/a.md": agentFile("a"),
    "apps/web/.claude/agents/a.md": agentFile("a"),
    "apps/web/.opencode/agents/b.md": SUBAGENT,
    "apps/cli/.github/agents/c.agent.md": agentFile("c"),
    "apps/cli/.github/ISSUE_TEMPLATE/bug.md": COMMAND,
    "apps/cli/.gemini/agents/d.md": agentFile("d"),
    "apps/cli/.codex/agents/e.toml": 'name = "e"\ndescription = "Does e."\ndeveloper_instructions = "Go."\n',
    "dots/.config/opencode/agents/f.md": SUBAGENT,
    "dots/dot_claude/agents/g.md": agentFile("g"),
    "plugins/kit/.claude-plugin/plugin.json": '{ "name": "kit" }',
    "plugins/kit/agents/h.md": agentFile("h"),
    "plugins/kit/commands/ship.md": COMMAND,
    "test/fixtures/.claude/agents/broken.md": "---\nname: broken\n---\n",
  });
  const scan = scanOf(box, { dir: "." });
  expect(describeAll(box, scan)).toEqual([
    "claude-code a /apps/api/.claude",
    "claude-code a /apps/web/.claude",
    "claude-code g /dots/dot_claude",
    "claude-code kit:h /plugins/kit",
    "codex e",
    "copilot c",
    "gemini d",
    "opencode b /apps/web/.claude",
    "opencode f /dots/.config/opencode",
  ]);
  expect(scan.agents.filter(({ status }) => status !== "active")).toEqual([]);
  expect(scan.findings.filter(({ severity }) => severity !== "info")).toEqual([]);
});

test("a project takes in its packages, its own folder stands alone, and a link counts once", () => {
  const box = boxWith({ ".claude/agents/a.md": agentFile("a"), "pkg/.claude/agents/b.md": agentFile("b") });
  fs.mkdirSync(box.at("project/twin"));
  fs.symlinkSync("../.claude", box.at("project/twin/.claude"));
  expect(describeAll(box, scanOf(box, { dir: "." }))).toEqual(["claude-code a /.claude", "claude-code b /pkg/.claude"]);
  expect(describeAll(box, scanOf(box, { dir: ".claude" }))).toEqual(["claude-code a /.claude"]);
});

test("a collection stays one, with its broken files, beside a host's folder", () => {
  const box = boxWith({
    ...STRAYS,
    ".git/HEAD": "",
    "github/c.md": agentFile("c"),
    "review/a.md": agentFile("a"),
    "review/broken.md": "---\nname: broken\n---\n",
    "site/.claude/agents/b.md": agentFile("b"),
  });
  expect(describeAll(box, scanOf(box, { dir: "." }))).toEqual([
    "claude-code a",
    "claude-code b /site/.claude",
    "claude-code broken",
    "claude-code c",
  ]);
});

test("ledgers stay where they are", () => {
  const box = boxWith({
    "stocktake/results.json": "{}",
    "one/.claude/agents/a.md": agentFile("a"),
    "two/.claude/agents/b.md": agentFile("b"),
    "two/.claude/stocktake/results.json": "{}",
  });
  expect(describeAll(box, scanOf(box, { dir: "." }))).toEqual(["claude-code a", "claude-code b /two/.claude"]);
});

test("a nested agent is changed and switched in its own project", () => {
  const box = boxWith({ "pkg/.claude/agents/a.md": agentFile("a"), "pkg/.opencode/agents/b.md": SUBAGENT });
  const scanner = createScanner({ dir: "." }, box.environment);
  const [a, b] = scanner.scan().agents;
  const { editor, switches } = hostWithId(a.host);
  expect(editor.toSkill(a, scanner.context()).folder).toBe(box.at("project/pkg/.claude/skills"));
  expect(switches.turnOff(a, scanner.context()).edits).toMatchObject([
    { path: box.at("project/pkg/.claude/settings.local.json") },
  ]);
  expect(hostWithId(b.host).editor.setDescription(b, "Looks.", scanner.context())).toMatchObject([{ path: b.path }]);
});

const ROLE = 'name = "x"\ndescription = "Does x."\ndeveloper_instructions = "Go."\n';

test.each(["dot_", "private_dot_", "dot-", ""])("every host's folder is known in dotfiles, spelled %j", (dot) => {
  const files = {
    [`${dot}claude/agents/a.md`]: agentFile("a"),
    [`${dot}codex/agents/x.toml`]: ROLE,
    [`${dot}copilot/agents/p.agent.md`]: agentFile("p"),
    [`${dot}cursor/agents/c.md`]: agentFile("c", "Reads.", "Do.", "readonly: true\n"),
    [`${dot}gemini/agents/g.md`]: agentFile("g", "Reads.", "Do.", "tools: [read_file]\n"),
    [`${dot}opencode/agents/o.md`]: SUBAGENT,
  };
  const box = boxWith({ ".git/HEAD": "", ...files });
  expect(scanOf(box, { dir: "." }).agents.map(({ host, name, scope }) => `${host} ${name} ${scope}`)).toEqual(
    ["claude-code a", "cursor c", "gemini g", "opencode o", "copilot p", "codex x"].map((each) => `${each} user`),
  );
  for (const file of Object.keys(files)) {
    for (const given of [file, file.split("/")[0]]) {
      const { reviewedFiles, findings } = lintPaths([given], {}, box.environment);
      expect(reviewedFiles).toEqual([box.at(`project/${file}`)]);
      expect(findings.filter(({ severity }) => severity !== "info")).toEqual([]);
    }
  }
});

test.each([
  ["github", {}],
  ["codex", {}],
  ["gemini", { "gemini/.git/HEAD": "" }],
])("a folder that is only called %s keeps the default host", (name, more) => {
  const box = boxWith({ [`${name}/agents/a.md`]: agentFile("a"), ...more });
  expect(describeAll(box, scanOf(box, { dir: name }))).toEqual([`claude-code a /${name}`]);
});

test("source code and pages about a host are not its folder", () => {
  const box = boxWith({
    ".git/HEAD": "",
    "src/gemini/agents/prompts.md": "# Prompts\n",
    "docs/copilot/agents/about.md": PAGE,
    "tools/codex/agents/pyproject.toml": '[project]\nname = "agents"\n',
  });
  expect(scanOf(box, { dir: "." }).agents).toEqual([]);
});

test.each(["copilot", "cursor", "gemini", "opencode", "codex"])("--host %s takes a plain agents folder", (host) => {
  const box = boxWith(host === "codex" ? { "agents/x.toml": ROLE } : { "agents/x.md": agentFile("x") });
  const scan = scanOf(box, { dir: ".", hosts: [host] });
  expect(describeAll(box, scan)).toEqual([`${host} x`]);
  expect(scan.withEveryHost().agents.map(({ id }) => id)).toEqual([scan.agents[0].id]);
});

test.each([".github", "pkg/.github"])("--host leaves agents/ to the default host beside %s", (folder) => {
  const box = boxWith({ ".git/HEAD": "", "agents/a.md": agentFile("a"), [`${folder}/agents/b.md`]: agentFile("b") });
  expect(scanOf(box, { dir: ".", hosts: ["copilot"] }).agents).toMatchObject([{ name: "b" }]);
});

test.each([
  { ".git/HEAD": "", "agents/prompts.md": "# Prompts\n" },
  { "agents/x.py": "", "agents/prompts.md": "You are a helpful assistant.\n" },
])("a repository's agents folder without a definition is left alone, case %#", (files) => {
  const box = boxWith({ ...files, ".gemini/agents/g.md": agentFile("g") });
  expect(describeAll(box, scanOf(box, { dir: "." }))).toEqual(["gemini g"]);
  expect(lintPaths(["agents/prompts.md"], { skipStrays: true }, box.environment).findings).toEqual([]);
});

test.each([
  { "agents/b.md": "# B\n" },
  { ".git/HEAD": "", "agents/b.md": "You are a reviewer.\n" },
  { ".git/HEAD": "", "agents/x.py": "", "agents/a.md": agentFile("a"), "agents/b.md": "# B\n" },
])("a folder of definitions still has its file without frontmatter reported, case %#", (files) => {
  const { findings } = scanOf(boxWith(files), { dir: "." });
  expect(findings.map(({ rule }) => rule)).toContain("claude-code/no-frontmatter");
});
