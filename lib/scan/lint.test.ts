import { expect, test, vi } from "vitest";
import { agentFile, sandbox } from "@/lib/testing/sandbox";
import { lintPaths } from "./lint";
import * as scanner from "./scanner";

const BROKEN = agentFile("scout", "Finds things.", "Search.", "allowed-tools: Read\n");
const SKILL = "---\nname: ship\ndescription: Ships it.\ntools: Bash\n---\nShip.\n";
const SCRIPT = 'config:\n  developer_name: "Bot"\n';

function lint(files, ...paths) {
  const box = sandbox(files);
  const result = lintPaths(
    paths.map((each) => box.at(each)),
    {},
    box.environment,
  );
  const notable = result.findings.filter((finding) => finding.severity !== "info");
  return { ...result, box, notable };
}

test.each([
  ["a config root", "h/agents/team/deep/a.md", "h/stocktake/config.json", BROKEN, {}],
  ["a project", "p/.claude/agents/a.md", "p/.claude/stocktake/config.json", BROKEN, {}],
  ["the user root", "home/.claude/agents/a.md", "home/.claude/stocktake/config.json", BROKEN, {}],
  ["a plugin", "p/agents/a.md", "p/stocktake/config.json", BROKEN, { "p/.claude-plugin/plugin.json": '{"name":"p"}' }],
  ["a harness's skills", "p/.claude/skills/ship/SKILL.md", "p/.claude/stocktake/config.json", SKILL, {}],
  ["OpenCode's folder", "p/.opencode/agents/a.md", "p/.opencode/stocktake/config.json", "---\nmode: x\n---\n", {}],
  ["a Salesforce project", "s/force-app/b/b.agent", "s/stocktake/config.json", SCRIPT, { "s/sfdx-project.json": "{}" }],
])("a file in %s is linted under that root's config", (_, file, config, text, more) => {
  const { notable, reviewedFiles, box } = lint({ [file]: text, ...more }, file);
  expect(reviewedFiles).toEqual([box.at(file)]);
  expect(notable).not.toEqual([]);

  const rules = Object.fromEntries(notable.map((finding) => [finding.rule, "off"]));
  expect(lint({ [file]: text, [config]: JSON.stringify({ rules }), ...more }, file).notable).toEqual([]);
});

test("a file sees its siblings, whose own findings are left out", () => {
  const files = { "h/agents/a.md": agentFile("same"), "h/agents/b.md": agentFile("same"), "h/agents/c.md": BROKEN };
  const { notable, box } = lint(files, "h/agents/a.md", "h/agents/b.md");
  expect(notable[0].severity).toBe("blocking");
  expect(notable.map((finding) => finding.path)).not.toContain(box.at("h/agents/c.md"));
});

test("a subfolder takes in what is below it, not what starts like it", () => {
  const { reviewedFiles, box } = lint({ "h/agents/go/a.md": BROKEN, "h/agents/gopher/b.md": BROKEN }, "h/agents/go");
  expect(reviewedFiles).toEqual([box.at("h/agents/go/a.md")]);
});

test("many files of one root scan it once", () => {
  const files = Object.fromEntries(["a", "b", "x/c"].map((name) => [`h/agents/${name}.md`, BROKEN]));
  const createScanner = vi.spyOn(scanner, "createScanner");
  expect(lint(files, ...Object.keys(files)).reviewedFiles).toHaveLength(3);
  expect(createScanner).toHaveBeenCalledOnce();
});

test("paths that overlap give each finding once", () => {
  const files = { "h/agents/a.md": BROKEN };
  expect(lint(files, "h", "h/agents", "h/agents/a.md").notable).toHaveLength(1);
});

test.each([
  ["outside any layout", "drafts/a.md"],
  ["that the layout around it does not read", "p/.claude/drafts/a.md"],
])("a file %s is linted alone", (_, file) => {
  expect(lint({ [file]: BROKEN }, file).notable).toHaveLength(1);
});

test.each(["p/.claude/commands/ship.md", "p/.claude/commands"])("%s is not judged as an agent", (given) => {
  const { findings, problems, box } = lint({ "p/.claude/commands/ship.md": BROKEN }, given);
  expect(findings).toEqual([]);
  expect(problems).toMatchObject([{ path: box.at(given) }]);
});

test("a SKILL.md outside any harness is not judged as an agent", () => {
  expect(lint({ "x/ship/SKILL.md": BROKEN }, "x/ship/SKILL.md").notable).toEqual([]);
});

test("a path that gives nothing is named, and the others are still read", () => {
  const files = { "a.md": BROKEN, "b.txt": "", "h/agents/big.md": "x".repeat(2 ** 20 + 1) };
  const { notable, problems, unreadable, box } = lint(files, ...Object.keys(files));
  expect(notable).toHaveLength(1);
  expect(problems).toMatchObject([{ path: box.at("b.txt") }]);
  expect(unreadable).toMatchObject([{ reason: "too-big" }]);
});

test("with no path, it lints what loads here", () => {
  const files = { "home/.claude/agents/a.md": agentFile("a"), "project/.claude/agents/b.md": BROKEN };
  expect(lint(files).reviewedFiles).toHaveLength(2);
});
