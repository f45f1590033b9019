import { expect, it, vi } from "vitest";
import { agentFile, sandbox, scanOf } from "@/lib/testing/sandbox";
import { createScanner } from "../scanner";
import { LIST_STANDS_MS } from "./below";

const ORDER = "Use the night-worker agent.\n";
const CALL = 'claude -p --agent night-worker "go"\n';

function scanWith(files) {
  const box = sandbox({
    "project/.git/HEAD": "",
    "home/.claude/agents/night-worker.md": agentFile("night-worker"),
    ...files,
  });
  const scan = scanOf(box);
  return { scan, kinds: scan.graph.referencesTo(scan.agents[0]).map(({ kind }) => kind) };
}

it.each([
  ["!`bash scripts/rev.sh`", "project/scripts/rev.sh", CALL],
  ["Run `bash ~/.claude/scripts/go.sh`.", "home/.claude/scripts/go.sh", CALL],
  ["Then `uv run tools/go.py --all`.", "project/tools/go.py", CALL],
  ["Follow [the flow](../../docs/my%20flow.md).", "project/docs/my flow.md", ORDER],
  ["Read every file in `docs/steps/` and follow it.", "project/docs/steps/1.md", ORDER],
  ["Follow docs/steps/*.md in turn.", "project/docs/steps/1.md", ORDER],
])("follows %j", (command, file, text) => {
  expect(scanWith({ "project/.claude/commands/go.md": command, [file]: text }).kinds).toEqual(["launch"]);
});

it.each([
  ["The bug is in tools/go.py.", "project/tools/go.py"],
  ["Write the result to docs/steps/ at 100%.", "project/docs/steps/1.md"],
])("does not follow %j", (command, file) => {
  expect(scanWith({ "project/.claude/commands/go.md": command, [file]: CALL }).kinds).toEqual([]);
});

it.each(["api/CLAUDE.md", "api/.claude/skills/ship/SKILL.md", "api/.claude/commands/ship.md"])(
  "searches a subfolder's %s, whose own agents it cannot see and does not miss",
  (file) => {
    const { scan, kinds } = scanWith({ [`project/packages/${file}`]: `${ORDER}Task(subagent_type="api-tester")\n` });
    expect(kinds).toEqual(["launch"]);
    expect(scan.graph.missing).toEqual([]);
  },
);

it("finds a subfolder's new memory file without a restart", () => {
  const box = sandbox({ "project/.git/HEAD": "", "home/.claude/agents/night-worker.md": agentFile("night-worker") });
  const scanner = createScanner({ dir: null }, box.environment);
  const count = ({ graph, agents } = scanner.scan()) => graph.referencesTo(agents[0]).length;
  expect(count()).toBe(0);
  box.write("project/api/CLAUDE.md", ORDER);
  vi.spyOn(Date, "now").mockReturnValue(Date.now() + LIST_STANDS_MS);
  expect(count()).toBe(1);
});

it("leaves a subfolder's other Markdown and its test data alone", () => {
  expect(scanWith({ "project/api/notes.md": ORDER, "project/fixtures/CLAUDE.md": ORDER }).kinds).toEqual([]);
});
