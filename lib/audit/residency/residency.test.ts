import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { describe, expect, test } from "vitest";
import { DAY_MS } from "@/lib/model/usage";
import { agentFile, sandbox } from "@/lib/testing/sandbox";
import { workspaceOf } from "@/lib/testing/workspace";
import { rescan } from "../rescan";
import { rebuildResidencyFromGit } from "./git-history";
import { recordResidency } from "./record";
import { descriptionHistory, residencySeries } from "./series";

const ROOT = "home/.claude";
const day = (number) => Date.UTC(2026, 0, 1) + number * DAY_MS;
const agent = (name, words) => agentFile(name, "word ".repeat(words).trim());
const pointsOf = (workspace, root = workspace.scan.target.root) =>
  residencySeries(workspace).find((series) => series.root === root)?.points ?? [];
const figuresOf = (workspace) => pointsOf(workspace).map(({ at, words, source }) => [at, words, source]);

function scanOn(workspace, number) {
  workspace.now = () => day(number);
  rescan(workspace);
  recordResidency(workspace);
}

describe("scans", () => {
  test("add a point only when the listing changed, with the agents that moved it", () => {
    const box = sandbox({ [`${ROOT}/agents/a.md`]: agent("a", 3), [`${ROOT}/agents/b.md`]: agent("b", 5) });
    const workspace = workspaceOf(box);
    scanOn(workspace, 0);
    scanOn(workspace, 1);
    box.write(`${ROOT}/agents/a.md`, agent("a", 4));
    fs.rmSync(box.at(ROOT, "agents/b.md"));
    scanOn(workspace, 2);

    const [first, second, third] = pointsOf(workspace);
    expect(first).toMatchObject({ at: day(0), words: 8, agents: 2, source: "scan" });
    expect(second).toMatchObject({ at: day(2), words: 4, agents: 1 });
    expect(second.moved).toEqual([
      { name: "b", delta: -5 },
      { name: "a", delta: 1 },
    ]);
    expect(third).toBeUndefined();
    expect(descriptionHistory(workspace, workspace.scan.agents[0])).toEqual([
      { at: day(0), words: 3 },
      { at: day(2), words: 4 },
    ]);
  });

  test("record the removal of the last agent", () => {
    const box = sandbox({ [`${ROOT}/agents/a.md`]: agent("a", 3) });
    const workspace = workspaceOf(box);
    scanOn(workspace, 0);
    fs.rmSync(box.at(ROOT, "agents/a.md"));
    scanOn(workspace, 1);
    expect(pointsOf(workspace).map(({ words }) => words)).toEqual([3, 0]);
  });

  test("do not make the user's series jump with the working directory", () => {
    const box = sandbox({ [`${ROOT}/agents/a.md`]: agent("a", 3), "project/.claude/agents/a.md": agent("a", 9) });
    scanOn(workspaceOf(box, { dir: box.at(ROOT) }), 0);
    const inProject = workspaceOf(box);
    scanOn(inProject, 1);
    expect(figuresOf(inProject)).toEqual([[day(0), 3, "scan"]]);
    expect(pointsOf(inProject, box.at("project/.claude"))).toMatchObject([{ words: 9 }]);
  });

  test("keep the managed agents that a narrower scan cannot see, and an agent whose file was not read", () => {
    const box = sandbox({ [`${ROOT}/agents/a.md`]: agent("a", 3), "managed/.claude/agents/m.md": agent("m", 4) });
    scanOn(workspaceOf(box), 0);
    box.write(`${ROOT}/agents/a.md`, "x".repeat(2 ** 21));
    const narrow = workspaceOf(box, { dir: box.at(ROOT) });
    scanOn(narrow, 1);
    expect(figuresOf(narrow)).toEqual([[day(0), 7, "scan"]]);
  });
});

describe("git history", () => {
  function repository(folder = ROOT) {
    const box = sandbox();
    const gitPath = execFileSync("sh", ["-c", "command -v git"], { encoding: "utf8" }).trim();
    fs.symlinkSync(gitPath, box.at("bin/git"));
    fs.mkdirSync(box.at(folder), { recursive: true });
    const git = (args, env = {}) =>
      execFileSync("git", ["-c", "user.name=t", "-c", "user.email=t@example.com", ...args], {
        cwd: box.at(folder),
        env: { ...process.env, GIT_CONFIG_NOSYSTEM: "1", ...env },
        stdio: "pipe",
      });
    git(["init", "-b", "main"]);
    const commit = (number, files) => {
      for (const [file, text] of Object.entries(files)) {
        if (text === null) fs.rmSync(box.at(folder, file));
        else box.write(`${folder}/${file}`, text);
      }
      git(["add", "-A"]);
      git(["commit", "-m", "change"], { GIT_COMMITTER_DATE: new Date(day(number)).toISOString() });
    };
    return { box, git, commit };
  }

  async function rebuilt(box, options = {}) {
    const workspace = workspaceOf(box, options);
    workspace.now = () => day(100);
    await rebuildResidencyFromGit(workspace);
    return workspace;
  }

  test("shows how the listing grew before the first scan, counting what the host would load", async () => {
    const { box, commit } = repository();
    commit(0, { "agents/a.md": agent("a", 3), "agents/README.md": "Notes.", "other/x.md": agent("x", 50) });
    commit(1, { "agents/sub/é b.md": agent("b", 5).replaceAll("\n", "\r\n"), "agents/big.md": agent("big", 300_000) });
    commit(2, { "agents/a.md": `${agent("a", 3)}More body.\n`, "agents/big.md": null });
    commit(3, { "agents/a.md": null, "agents/moved.md": agent("a", 4) });
    box.write(`${ROOT}/agents/c.md`, agent("c", 2));

    const workspace = await rebuilt(box);
    scanOn(workspace, 10);
    expect(pointsOf(workspace)).toEqual([
      { at: day(0), words: 3, agents: 1, source: "git", moved: [{ name: "a", delta: 3 }] },
      { at: day(1), words: 8, agents: 2, source: "git", moved: [{ name: "b", delta: 5 }] },
      { at: day(3), words: 9, agents: 2, source: "git", moved: [{ name: "a", delta: 1 }] },
      { at: day(10), words: 11, agents: 3, source: "scan", moved: [{ name: "c", delta: 2 }] },
    ]);
  });

  test("carries on from its last commit, also twice at once, and starts again after a rewrite", async () => {
    const { box, git, commit } = repository();
    commit(0, { "agents/a.md": agent("a", 3) });
    const workspace = await rebuilt(box);
    commit(1, { "agents/a.md": agent("a", 6) });
    await Promise.all([rebuildResidencyFromGit(workspace), rebuildResidencyFromGit(workspace)]);
    expect(pointsOf(workspace).map(({ words }) => words)).toEqual([3, 6]);

    git(["reset", "--hard", "HEAD~"]);
    commit(2, { "agents/a.md": agent("a", 7) });
    await rebuildResidencyFromGit(workspace);
    expect(pointsOf(workspace).map(({ words }) => words)).toEqual([3, 7]);
  });

  test("dates a merged branch's agents at the merge", async () => {
    const { box, git, commit } = repository();
    commit(0, { "agents/a.md": agent("a", 3) });
    git(["checkout", "-b", "side"]);
    commit(1, { "agents/b.md": agent("b", 5) });
    git(["checkout", "main"]);
    commit(2, { "agents/c.md": agent("c", 1) });
    git(["merge", "side", "-m", "merge"], { GIT_COMMITTER_DATE: new Date(day(3)).toISOString() });
    expect(figuresOf(await rebuilt(box))).toEqual([
      [day(0), 3, "git"],
      [day(2), 4, "git"],
      [day(3), 9, "git"],
    ]);
  });

  test("follows an agents folder that is linked into a dotfiles repository", async () => {
    const { box, commit } = repository("dotfiles");
    commit(0, { "claude [x]/a.md": agent("a", 3) });
    fs.mkdirSync(box.at(ROOT));
    fs.symlinkSync(box.at("dotfiles/claude [x]"), box.at(ROOT, "agents"));
    expect(figuresOf(await rebuilt(box))).toEqual([[day(0), 3, "git"]]);
  });

  test("names a plugin checkout's agents as the scan does", async () => {
    const { box, commit } = repository("kit");
    commit(0, { ".claude-plugin/plugin.json": '{"name":"kit"}', "agents/deep/a.md": agent("a", 3) });
    const workspace = await rebuilt(box, { dir: box.at("kit") });
    scanOn(workspace, 1);
    expect(pointsOf(workspace).map(({ moved }) => moved)).toEqual([[{ name: "kit:deep:a", delta: 3 }], []]);
  });

  test("runs no program that the repository's config names", async () => {
    const { box, git, commit } = repository();
    commit(0, { "agents/a.md": agent("a", 3), ".gitattributes": "*.md diff=spy filter=spy\n" });
    commit(1, { "agents/a.md": agent("a", 4) });
    box.standIn("spy", `require("fs").writeFileSync(${JSON.stringify(box.at("ran"))}, "")`);
    for (const key of ["core.fsmonitor", "core.pager", "diff.external", "diff.spy.textconv", "filter.spy.smudge"])
      git(["config", key, box.at("bin/spy")]);
    expect(pointsOf(await rebuilt(box))).toHaveLength(2);
    expect(box.exists("ran")).toBe(false);
  });

  test("fetches nothing in a partial clone", async () => {
    const { box, git, commit } = repository("origin");
    commit(0, { "agents/a.md": agent("a", 3) });
    commit(1, { "agents/a.md": agent("a", 4) });
    git(["config", "uploadpack.allowFilter", "true"]);
    git(["clone", "--filter=blob:none", `file://${box.at("origin")}`, box.at(ROOT)]);
    box.standIn("spy", `require("fs").writeFileSync(${JSON.stringify(box.at("ran"))}, "")`);
    git(["-C", box.at(ROOT), "config", "remote.origin.uploadpack", box.at("bin/spy")]);
    expect(pointsOf(await rebuilt(box))).toEqual([]);
    expect(box.exists("ran")).toBe(false);
  });

  test("is silent without git, outside a repository and before the first commit", async () => {
    const { box } = repository();
    box.write(`${ROOT}/agents/a.md`, agent("a", 3));
    expect(pointsOf(await rebuilt(box))).toEqual([]);
    fs.rmSync(box.at(ROOT, ".git"), { recursive: true });
    expect(pointsOf(await rebuilt(box))).toEqual([]);
    fs.rmSync(box.at("bin/git"));
    expect(pointsOf(await rebuilt(box))).toEqual([]);
  });
});
