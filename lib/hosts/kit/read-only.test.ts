import { expect, test } from "vitest";
import { agentFile, sandbox, scanOf } from "@/lib/testing/sandbox";

const described = (fields = "") => agentFile("rev", "Read-only reviewer.", "Review.", fields);
const role = (more = "") =>
  `name = "rev"\ndescription = "Reviews."\ndeveloper_instructions = "You are read-only."\n${more}`;

function warn(files) {
  const box = sandbox(Object.fromEntries(Object.entries(files).map(([file, text]) => [`project/${file}`, text])));
  const { findings } = scanOf(box, { dir: "." });
  return findings.filter(({ severity }) => severity !== "info").map(({ rule, line }) => `${rule}:${line}`);
}

test.each([
  [".gemini/agents/rev.md", described("tools: [read_file, write_file]\n"), ["gemini/not-read-only:3"]],
  [".gemini/agents/rev.md", described("tools: [read_file]\n"), []],
  [".gemini/agents/rev.md", described("kind: remote\nagent_card_url: https://example.com/card\n"), []],
  [
    ".github/agents/rev.md",
    "---\ndescription: Reviews.\n---\nHello.\nYou are read-only. Never modify files.\n",
    ["copilot/not-read-only:5"],
  ],
  [".github/agents/rev.md", described("tools: [read]\n"), []],
  [".github/agents/rev.md", described("disallowedTools: Write, Edit\n"), ["copilot/ignored-restriction:4"]],
  [".cursor/agents/rev.md", described(), ["cursor/not-read-only:3"]],
  [".cursor/agents/rev.md", described("readonly: true\n"), []],
  [".cursor/agents/rev.md", described("readonly: please\n"), ["cursor/may-not-load:4"]],
  [".cursor/agents/rev.md", described("tools: Read\n"), ["cursor/ignored-restriction:4"]],
  [".codex/agents/rev.toml", role(), ["codex/not-read-only:3"]],
  [".codex/agents/rev.toml", role('sandbox_mode = "read-only"\n'), ["codex/ignored-restriction:4"]],
])("a promise in %s, case %#", (file, text, expected) => {
  expect(warn({ [file]: text })).toEqual(expected);
});

test("a guest is left to its own host", () => {
  const others = { ".github/agents/a.md": agentFile("a"), ".cursor/agents/b.md": agentFile("b") };
  expect(warn({ ...others, ".claude/agents/rev.md": described() })).toEqual(["claude-code/not-read-only:3"]);
});
