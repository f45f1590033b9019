import { describe, expect, test } from "vitest";
import { ruleReference } from "@/lib/scan/rule-reference";
import { agentFile, sandbox } from "@/lib/testing/sandbox";
import { cli } from "../testing/run";

const BROKEN = agentFile("scout", "Finds things.", "Search.", "origin: me\nallowed-tools: Read\n");
const SCRIPT = 'config:\n  developer_name: "Bot"\n';
const lint = (files, ...args) => cli(sandbox(files), ["lint", ...args]);

test("text gives the place, the line, a caret, the cure and a summary, and a blocking finding exits 1", () => {
  const { status, stdout } = lint({ "project/agents/scout.md": BROKEN }, "agents");
  expect(status).toBe(1);
  expect(stdout).toMatch(/^agents\/scout\.md\n {2}5:1 {2}blocking .*\n {4}\| allowed-tools: Read\n {4}\| \^\n {4}= \S/);
  expect(stdout).toMatch(/\n1 file checked: 1 blocking\.\n$/);
  expect(stdout).not.toContain("\u001b");
});

test("warnings exit 0, until --strict or the config raises them", () => {
  const files = { "project/agents/scout.md": agentFile("scout", "Finds things.", "Search.", "colour: red\n") };
  expect(lint(files, "agents").status).toBe(0);
  expect(lint(files, "agents", "--strict").status).toBe(1);
  const config = { "project/stocktake/config.json": '{"rules": {"claude-code/unknown-field": "blocking"}}' };
  expect(lint({ ...files, ...config }, "agents").status).toBe(1);
});

test("JSON has the promised shape, and no database is opened", () => {
  const box = sandbox({ "project/agents/scout.md": BROKEN });
  const path = box.at("project/agents/scout.md");
  expect(JSON.parse(cli(box, ["lint", ".", "--format", "json"]).stdout)).toMatchObject({
    reviewed_files: [path],
    findings: [{ rule: expect.any(String), severity: "blocking", path, line: 5, column: 1 }],
    not_checked: [],
  });
  expect(box.exists("data")).toBe(false);
});

test("SARIF has relative, encoded locations and indexes into its rules", () => {
  const { stdout } = lint(
    { "project/agents/a b#.md": BROKEN, "project/b.agent": SCRIPT },
    "agents",
    "b.agent",
    "--format",
    "sarif",
  );
  const { version, runs } = JSON.parse(stdout);
  const [{ tool, results }] = runs;
  expect(version).toBe("2.1.0");
  for (const result of results) expect(tool.driver.rules[result.ruleIndex].id).toBe(result.ruleId);
  expect(results.find((result) => result.level === "error").locations[0].physicalLocation).toEqual({
    artifactLocation: { uri: "agents/a%20b%23.md", uriBaseId: "%SRCROOT%" },
    region: { startLine: 5, startColumn: 1 },
  });
  expect(results.at(-1).message.text).toMatch(/^\[ASV-/);
});

test("GitHub annotations are escaped, one to a line", () => {
  const { stdout } = lint({ "project/agents/a,b:%\n::error::x.md": BROKEN }, "agents", "--format", "github");
  expect(stdout).toContain("::error file=agents/a%2Cb%3A%25%0A%3A%3Aerror%3A%3Ax.md,line=5,col=1,title=claude-code/");
  for (const line of stdout.trimEnd().split("\n")) expect(line).toMatch(/^::(error|notice) file=/);
});

test.each(["text", "json", "sarif", "github"])("a definition cannot drive the terminal through %s", (format) => {
  const text = agentFile("scout", "Finds.", "Go.", 'model: "\\e]0;x\\a\\x9b\u202e"\n');
  const { stdout } = lint({ "project/agents/\u001b[2J.md": text }, "agents", "--format", format);
  expect(stdout).toContain("claude-code/");
  for (const control of ["\u001b", "\u0007", "\u009b", "\u202e"]) expect(stdout).not.toContain(control);
});

test("an Agent Script report shows every group, and org checks as not checked", () => {
  const { stdout } = lint({ "project/bot.agent": SCRIPT }, "bot.agent");
  const groups = ["Structure", "Agent identity", "Connections", "Targets & permissions", "Runtime gotchas", "Quality"];
  expect(stdout.match(/^ {2}\S.*/gm).map((line) => line.trim())).toEqual(groups);
  expect(stdout).toMatch(/blocking {2}\[ASV-STR-\d+\]/);
});

test("--out writes the report and keeps the exit code, but never over a definition", () => {
  const box = sandbox({ "project/agents/a.md": BROKEN, "project/agents/b.md": BROKEN });
  expect(cli(box, ["lint", "agents", "--out", "out/report.txt"])).toMatchObject({ status: 1, stdout: "" });
  expect(box.read("project/out/report.txt")).toContain("2 files checked");
  expect(cli(box, ["lint", "--out", "agents/a.md", "agents/b.md"]).status).toBe(2);
  expect(box.read("project/agents/a.md")).toBe(BROKEN);
});

test.each([
  [["gone"], "does not exist"],
  [["."], "holds no agent definition"],
  [[], "No host would load a definition here"],
  [["../big.md"], "over the limit"],
  [["--format", "xml"], "Allowed choices"],
  [["--list-rules", "--format", "github"], "text, json or sarif"],
])("%j exits 2", (args, message) => {
  const result = lint({ "big.md": "x".repeat(2 ** 20 + 1) }, ...args);
  expect(result).toEqual({ status: 2, stdout: "", stderr: expect.stringContaining(message) });
});

describe("--list-rules", () => {
  const list = (format) => lint({}, "--list-rules", "--format", format).stdout;
  const rules = ruleReference().map(({ id, severity, summary }) => ({ id, severity, summary }));

  test("as JSON", () => expect(JSON.parse(list("json"))).toMatchObject(rules));
  test("as SARIF", () => expect(JSON.parse(list("sarif")).runs[0].tool.driver.rules).toHaveLength(rules.length));
  test("as text", () => expect(list("text").match(/^ {2}\S+/gm)).toHaveLength(rules.length));
});
