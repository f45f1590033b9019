import fs from "node:fs";
import { expect, test } from "vitest";
import { agentFile, sandbox, scanOf } from "@/lib/testing/sandbox";
import { evidenceJson } from "./evidence";
import { lintPaths } from "./lint";

const CLAUDES = {
  "project/.claude/agents/judge.md": agentFile(
    "judge",
    "Judges a change.",
    "Do.",
    "disallowedTools: Edit\norigin: ours\n",
  ),
};
const COPILOTS = { "project/.github/agents/scout.agent.md": agentFile("scout", "Finds things.") };

test("folders that hold no agents of another host show nothing of it", () => {
  const box = sandbox({ ...CLAUDES, "project/.github/workflows/ci.yml": "", "project/.cursor/rules/a.mdc": "" });
  for (const dir of [null, "."]) {
    const scan = scanOf(box, { dir });
    expect(scan).toMatchObject({ agents: [{ host: "claude-code", otherReadings: [] }], findings: [] });
    expect(scan.searched.filter((folder) => /github|cursor|gemini|copilot/.test(folder))).toEqual([]);
  }
});

test("a file that two hosts read is one agent, counts in both totals, and keeps its id under --host", () => {
  const box = sandbox({ ...CLAUDES, ...COPILOTS });
  const all = evidenceJson(scanOf(box));
  expect(all).toMatchObject({
    agents: [
      { dialect: "claude-code", also_read_by: ["copilot"], findings: [{ rule: "copilot/ignored-restriction" }] },
      { dialect: "copilot", also_read_by: [] },
    ],
    totals_by_dialect: { "claude-code": { total_desc_words: 3 }, copilot: { total_desc_words: 5 } },
  });
  expect(evidenceJson(scanOf(box, { hosts: ["copilot"] })).agents[0]).toMatchObject({
    id: all.agents[0].id,
    dialect: "copilot",
    listing_line: "- **judge**: Judges a change.",
  });
});

test("a file that only its own host loads warns, and blocks only when the other host is asked for", () => {
  const box = sandbox({ "project/.claude/agents/judge.md": agentFile("judge", "Use when: asked"), ...COPILOTS });
  const weigh = (scan) => scan.findings.find(({ rule }) => rule === "copilot/not-loaded").severity;
  expect(evidenceJson(scanOf(box)).agents[0]).toMatchObject({ status: "active", also_read_by: [] });
  expect([weigh(scanOf(box)), weigh(scanOf(box, { hosts: ["copilot"] }))]).toEqual(["warning", "blocking"]);
});

test("a link to another host's file is that same agent", () => {
  const box = sandbox({ "project/.claude/agents/judge.md": agentFile("judge"), "project/.gemini/settings.json": "{}" });
  fs.symlinkSync(box.at("project/.claude/agents"), box.at("project/.gemini/agents"));
  expect(evidenceJson(scanOf(box, { dir: "." })).agents).toMatchObject([{ also_read_by: ["gemini"] }]);
});

test("copies for different hosts are no overlap", () => {
  const text = agentFile("code-reviewer", "Reviews code changes for bugs and security problems.");
  const scan = scanOf(sandbox({ "home/.gemini/agents/a.md": text, "home/.copilot/agents/a.md": text }));
  expect(scan).toMatchObject({ agents: [{}, {}], overlaps: [], nearDuplicates: [] });
});

test.each([
  [".", "project"],
  [".gemini", "project/.gemini"],
  [".gemini/agents", "project/.gemini"],
  [".gemini/agents/a.md", "project/.gemini/agents"],
  ["..", ""],
])("%s is read as the host's own, and keeps its ledger in %s", (dir, root) => {
  const box = sandbox({ "project/.gemini/agents/a.md": agentFile("a", "Does.", "Do.", "tools: [read_file]\n") });
  expect(scanOf(box, { dir }).agents).toMatchObject([{ host: "gemini", status: "active", root: box.at(root) }]);
  expect(lintPaths([dir], {}, box.environment)).toMatchObject({ reviewedFiles: [expect.any(String)], findings: [] });
});

test("a repository's other Markdown is no agent, but a collection of definitions stays one", () => {
  const box = sandbox({ ...COPILOTS, "project/.github/ISSUE_TEMPLATE/bug.md": "---\nname: Bug\nabout: A bug\n---\n" });
  expect(scanOf(box, { dir: "." }).agents.map(({ name }) => name)).toEqual(["scout"]);
  box.write("project/review/judge.md", agentFile("judge"));
  expect(scanOf(box, { dir: "." }).agents.map(({ name }) => name)).toEqual(expect.arrayContaining(["judge", "scout"]));
});
