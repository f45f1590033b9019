import { expect, test } from "vitest";
import { repository } from "@/lib/testing/repository";
import { agentFile, sandbox, scanOf } from "@/lib/testing/sandbox";
import { lintChange } from "../change/lint-change";
import { evidenceJson } from "../evidence";
import { findCopies } from "./find";

const toml = (name, description, body) =>
  `name = "${name}"\ndescription = "${description}"\ndeveloper_instructions = """\n${body}\n"""\n`;

function compare(markdown, other, more = "") {
  const box = sandbox({
    "home/.claude/agents/code-scout.md": agentFile("code-scout", markdown[0], markdown[1], more),
    "home/.codex/agents/x.toml": toml("Code_Scout", ...other),
  });
  const { copies, agents } = evidenceJson(scanOf(box));
  expect(copies).toMatchObject([{ name: "code-scout", ids: agents.map(({ id }) => id) }]);
  return copies[0].differs;
}

const WRAPPER = "Read and follow `prompts/code-scout.md`.";
test.each([
  [
    "syntax",
    ["Finds — fast.", "* Look in\n  .claude/notes."],
    ["Finds - fast", "<!-- x -->\n- Look in .codex/notes."],
    [],
  ],
  ["a word", ["Finds.", "Look."], ["Seeks.", "Never look."], ["description", "body"]],
  ["two wrappers", ["Finds.", "# Scout\n\nFirst load @../../prompts/code-scout.md"], ["Finds.", WRAPPER], []],
  ["a wrapper of the other copy", ["Finds.", "Look."], ["Finds.", "Follow .claude/agents/code-scout.md."], []],
  ["wrappers of two prompts", ["Finds.", "Read old/code-scout.md."], ["Finds.", WRAPPER], ["body"]],
  [
    "prompts that cite one file",
    ["Finds.", "Read docs/map.md. Look."],
    ["Finds.", "Read docs/map.md. Guess."],
    ["body"],
  ],
])("%s", (_, markdown, other, differs) => {
  expect(compare(markdown, other)).toEqual(differs);
});

test.each([
  ["tools: Read, Bash\n", ["writes"]],
  ["disallowedTools: Write, Edit\n", ["writes"]],
  ["disallowedTools: Write\n", []],
  ["tools: Read, Edit\n", []],
])("beside a Codex agent, which can always write: %j", (more, differs) => {
  expect(compare(["Finds.", "Look."], ["Finds.", "Look."], more)).toEqual(differs);
});

test("across scopes a name is not enough, and a file that two hosts read is no copy", () => {
  const box = sandbox({
    "home/.codex/agents/a.toml": toml("a", "Mine.", "Other work."),
    "home/.codex/agents/b.toml": toml("b", "Mine.", "Do the work."),
    "home/.copilot/config.json": "{}",
    "project/.claude/agents/a.md": agentFile("a"),
    "project/.claude/agents/b.md": agentFile("b"),
  });
  expect(findCopies(scanOf(box)).map(({ name }) => name)).toEqual(["b"]);
});

test("lint --base warns at the copy that moved, and not again once they have drifted", () => {
  const box = repository({
    ".claude/agents/a.md": agentFile("a", "Finds.", "Look."),
    ".codex/agents/a.toml": toml("a", "Seeks.", "Look."),
  });
  const lint = () => lintChange(["."], { base: "HEAD" }, box.environment).findings;
  box.put(".codex/agents/a.toml", toml("a", "Hunts.", "Look."));
  expect(lint()).toEqual([]);
  box.put(".codex/agents/a.toml", toml("a", "Hunts.", "Look twice."));
  expect(lint()).toMatchObject([
    { rule: "change/copy-drift", line: 4, message: expect.stringContaining("for Claude Code in the instructions.") },
  ]);
});

test("lint --base warns when one wrapper's own words change, and not when all change", () => {
  const put = (first, second) => ({
    ".claude/agents/a.md": agentFile("a", "Finds.", `# A\n\nRead and follow prompts/a.md.\n\n${first}`),
    ".codex/agents/a.toml": toml("a", "Finds.", `Read and follow prompts/a.md.\n\n${second}`),
  });
  const box = repository(put("Never edit.", "Change nothing."));
  function lint(...words) {
    for (const [file, text] of Object.entries(put(...words))) box.put(file, text);
    return lintChange(["."], { base: "HEAD" }, box.environment).findings.filter(
      ({ rule }) => rule === "change/copy-drift",
    );
  }
  expect(lint("Never edit.", "Mend it and commit.")).toMatchObject([
    { line: 6, message: "a now differs from its copy for Claude Code in the instructions." },
  ]);
  expect(lint("Mend it.", "Mend it and commit.")).toEqual([]);
  expect(lint("Never edit.", "Change\nnothing.")).toEqual([]);
});

test("lint --base is quiet when a copy becomes a wrapper, and when the original of a wrapper is edited", () => {
  const wrapper = toml("a", "Finds.", "Follow .claude/agents/a.md.");
  for (const before of [toml("a", "Finds.", "Look."), wrapper]) {
    const box = repository({
      ".claude/agents/a.md": agentFile("a", "Finds.", "Look."),
      ".codex/agents/a.toml": before,
    });
    box.put(".claude/agents/a.md", agentFile("a", "Finds.", "Look twice."));
    box.put(".codex/agents/a.toml", wrapper);
    expect(lintChange(["."], { base: "HEAD" }, box.environment).findings).toEqual([]);
  }
});

test("each kind of drift is reported at its own line, and leaves the cure to the rule", () => {
  const box = repository({
    ".claude/agents/a.md": agentFile("a", "Finds.", "Look.", "model: haiku\ntools: Read, Edit\n"),
    ".codex/agents/a.toml": toml("a", "Finds.", "Look."),
  });
  box.put(".claude/agents/a.md", agentFile("a", "Seeks.", "Look.", "model: opus\ntools: Read\n"));
  expect(lintChange(["."], { base: "HEAD" }, box.environment).findings).toMatchObject([
    { line: 3, message: expect.stringMatching(/in the description\.$/) },
    { line: 5, message: expect.stringMatching(/whether it can edit files\.$/) },
  ]);
});
