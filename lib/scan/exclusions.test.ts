import path from "node:path";
import { expect, test } from "vitest";
import { repository } from "@/lib/testing/repository";
import { agentFile } from "@/lib/testing/sandbox";
import { selectByGlobs } from "./exclusions";
import { lintPaths } from "./lint";

function listChecked(box, paths, options = {}) {
  const { reviewedFiles } = lintPaths(paths, options, box.environment);
  return reviewedFiles.map((file) => path.relative(box.at("project"), file));
}

test.each([
  [["drafts"], "a/drafts/x.md", true],
  [["drafts/"], ".hidden/drafts/x.md", true],
  [["/drafts"], "a/drafts/x.md", false],
  [["./a/**"], "a/b/x.md", true],
  [["/top/a"], "a/x.md", true],
  [["*.draft.md"], "a/x.draft.md", true],
  [["a", "!a/keep.md"], "a/keep.md", false],
  [["!b"], "a/x.md", false],
  [["**"], "../x.md", false],
])("%j excludes %s: %s", (globs, file, isExcluded) => {
  expect(selectByGlobs(globs, "/top")(path.join("/top", file))).toBe(isExcluded);
});

test("the config's globs start at the project, and the flag's at the working directory", () => {
  const box = repository({
    ".claude/stocktake/config.json": '{"exclude": [".claude/agents/vendor"]}',
    ...Object.fromEntries(["a", "b", "vendor/c"].map((name) => [`.claude/agents/${name}.md`, agentFile(name.at(-1))])),
  });
  for (const paths of [[], ["."], [".claude/agents"]])
    expect(listChecked(box, paths, { exclude: [".claude/agents/b.md"] })).toEqual([".claude/agents/a.md"]);
  expect(lintPaths([".claude/agents/vendor/c.md"], {}, box.environment)).toMatchObject({
    reviewedFiles: [],
    excluded: [box.at("project/.claude/agents/vendor/c.md")],
    problems: [],
  });
});

test("copies in ignored or excluded folders clash with nothing, and are checked when named", () => {
  const copies = ["team/a.md", "build/a.md", "fixtures/a.md"].map((file) => [file, agentFile("a")]);
  const box = repository({ ".gitignore": "build/\n", ...Object.fromEntries(copies) });
  box.put("untracked/b.md", agentFile("b"));
  box.put("untracked/build/b.md", agentFile("b"));
  const { findings } = lintPaths(["."], { exclude: ["fixtures"] }, box.environment);
  expect(findings.filter(({ severity }) => severity !== "info")).toEqual([]);
  expect(listChecked(box, ["."])).toEqual(["fixtures/a.md", "team/a.md", "untracked/b.md"]);
  expect(listChecked(box, [".", "build"])).toContain("build/a.md");
});

test("a host's own folder is checked though git ignores it", () => {
  const box = repository({ ".gitignore": ".claude/\n", ".claude/agents/a.md": agentFile("a") });
  expect(listChecked(box, ["."])).toEqual([".claude/agents/a.md"]);
});
