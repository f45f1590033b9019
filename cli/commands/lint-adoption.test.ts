import { spawnSync } from "node:child_process";
import fs from "node:fs";
import MarkdownIt from "markdown-it";
import { expect, test } from "vitest";
import { z } from "zod";
import { historyView } from "@/lib/audit/views/history";
import { openWorkspace } from "@/lib/audit/workspace";
import { repository } from "@/lib/testing/repository";
import { agentFile, sandbox } from "@/lib/testing/sandbox";
import { BIN, cli } from "../testing/run";

const REVIEWS = "Reviews a pull request for bugs, regressions and missing tests before merge.";
const FIXABLE = agentFile("a", "Finds symbols.", "Find it.", "allowed-tools: read, grep\n").replaceAll("\n", "\r\n");

test("a pull request gets a comment in which its text stays text, and no database is opened", () => {
  const box = repository({ "agents/a.md": agentFile("a", REVIEWS), "agents/gone.md": agentFile("gone") });
  box.remove("agents/gone.md");
  const name = "<img src=x>|`[go](//example.invalid) @team #1 **b**";
  box.put("agents/b.md", agentFile(JSON.stringify(name), REVIEWS));
  const { status, stdout, stderr } = cli(box, [
    "lint",
    ".",
    "--base",
    "HEAD",
    "--format",
    "markdown",
    "--max-warnings",
    "0",
  ]);
  expect([status, stderr]).toEqual([1, expect.stringContaining("--max-warnings allows 0")]);
  expect(stdout).toMatch(/adds 9 description words \(about \+\d+ tokens\), from 15 to 24 words/);
  expect(stdout).toContain("| `gone` | Removed | 3 | 0 | −3 |");

  const html = new MarkdownIt({ html: true, linkify: true }).render(stdout);
  expect(html).toContain("<td><code>&lt;img src=x&gt;|`[go](//example.invalid) @team #1 **b**</code></td>");
  expect(html).toContain("nearly the same words");
  expect(html.replace(/<code>.*?<\/code>/g, "")).not.toMatch(/<img|<a |@team|#1|<strong>b</);
  expect(box.exists("data")).toBe(false);
});

test("--fix mends in rounds, keeps line ends, and is in the journal; --dry-run writes nothing", () => {
  const box = sandbox({ "project/agents/a.md": FIXABLE });
  const dry = cli(box, ["lint", ".", "--fix", "--dry-run"]);
  expect(dry.stdout).toContain("-allowed-tools: read, grep\n+tools: Read, Grep\n");
  expect([box.read("project/agents/a.md"), box.exists("data")]).toEqual([FIXABLE, false]);

  expect(cli(box, ["lint", ".", "--fix"])).toMatchObject({
    status: 0,
    stderr: expect.stringMatching(/^Fixed \d findings in 1 file/),
  });
  expect(box.read("project/agents/a.md")).toBe(FIXABLE.replace("allowed-tools: read, grep", "tools: Read, Grep"));
  const workspace = openWorkspace({ dir: "." }, box.environment);
  expect(historyView(workspace).otherChanges).toMatchObject([{ title: expect.stringMatching(/^Fix /), canUndo: true }]);
  workspace.close();
});

test("with --base, --fix leaves old faults alone", () => {
  const box = repository({ "agents/a.md": FIXABLE });
  box.put("agents/b.md", agentFile("b", "Writes notes.", "Write.", "tools: Read, grep\n"));
  cli(box, ["lint", ".", "--base", "HEAD", "--fix"]);
  expect(box.read("project/agents/a.md")).toBe(FIXABLE);
  expect(box.read("project/agents/b.md")).toContain("tools: Read, Grep\n");
});

test("the config's schema takes every setting, and marks a slip", () => {
  const schema = z.fromJSONSchema(JSON.parse(cli(sandbox(), ["lint", "--config-schema"]).stdout));
  const config = {
    $schema: "x",
    rules: { "change/new-twin": "off" },
    tools: [],
    exclude: ["a"],
    budget: 9,
    pluginBudgets: { "*": 1 },
  };
  const configs = [{}, config, { rules: { nope: "off" } }, { budget: "9" }, { exclud: [] }];
  expect(configs.map((each) => schema.safeParse(each).success)).toEqual([true, true, false, false, false]);
});

test("SARIF doubles braces", () => {
  const box = sandbox({ "project/agents/a.md": agentFile("a", "Finds.", "Find.", 'model: "{0}"\n') });
  const { results } = JSON.parse(cli(box, ["lint", ".", "--format", "sarif"]).stdout).runs[0];
  expect(results.map(({ message }) => message.text)).toContainEqual(expect.stringContaining("{{0}}"));
});

test.skipIf(process.platform === "win32").each(["> out.sarif", "--out out.sarif"])(
  "output cut short exits 2: %s",
  (where) => {
    const box = sandbox({ "project/agents/a.md": agentFile("a") });
    const script = `ulimit -f 8; exec "$0" "$1" lint . --format sarif ${where}`;
    const run = spawnSync("/bin/sh", ["-c", script, process.execPath, BIN], {
      cwd: box.at("project"),
      env: box.environment.variables,
    });
    expect([run.status, String(run.stderr)]).toEqual([2, expect.stringContaining("EFBIG")]);
    if (where.startsWith("--out")) expect(fs.statSync(box.at("project/out.sarif")).size).toBe(0);
  },
);
