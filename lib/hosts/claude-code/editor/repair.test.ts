import { expect, test } from "vitest";
import { repairAgent } from "./repair";

const file = (...lines) => `${lines.join("\n")}\n`;
const HEAD = ["---", "name: a"];
const SOUND = file(...HEAD, "description: Does a.", "tools: Read", "---", "Go.");

test.each([
  ["a leading blank line", `\n${SOUND}`, SOUND],
  ["a leading comment", `<!-- Mine -->\n${SOUND}`, SOUND.replace("Go.", "<!-- Mine -->\nGo.")],
  ["a code fence around the file", `\`\`\`markdown\n${SOUND}\`\`\`\n`, SOUND],
  ["no opening fence", SOUND.slice(4), SOUND],
  ["no closing fence", SOUND.replace("---\nGo", "Go"), SOUND],
  [
    "no closing fence, and a rule in the body",
    `${SOUND.replace("---\nGo", "\n# Role\nGo")}---\nMore.\n`,
    `${SOUND.replace("Go", "\n# Role\nGo")}---\nMore.\n`,
  ],
  ["no space after a colon", SOUND.replace("tools: ", "tools:"), SOUND],
  ["a no-break space after a colon", SOUND.replace("tools: ", "tools:\u00a0"), SOUND],
  ["bare carriage returns", SOUND.replaceAll("\n", "\r"), SOUND],
  ["a stray indent", SOUND.replace("tools", " tools"), SOUND],
  ["an unclosed quote", SOUND.replace("Does", '"Does'), SOUND],
  ["no name", SOUND.replace("name: a\n", ""), SOUND],
  [
    "capitalised keys",
    SOUND.replace("name", "Name").replace("description", "Description").replace("tools", "Tools"),
    SOUND,
  ],
  ["when-to-use", SOUND.replace("description", "when-to-use"), SOUND],
  ["a bad name", SOUND.replace("name: a", "name: Team:A"), SOUND.replace("name: a", "name: team-a")],
  ["dashes in a value", SOUND.replace("Does a.", "a --- b"), SOUND.replace("Does a.", '"a -\\x2d- b"')],
  [
    "examples over several lines",
    file(
      ...HEAD,
      "description: Does a. Examples:",
      "",
      "<example>",
      "Context: A.",
      'user: "Go"',
      "</example>",
      "color: red",
      "---",
    ),
    file(
      ...HEAD,
      "description: |-",
      "  Does a. Examples:",
      "",
      "  <example>",
      "  Context: A.",
      '  user: "Go"',
      "  </example>",
      "color: red",
      "---",
    ),
  ],
  [
    "a block scalar beside a star",
    file(...HEAD, "description: |", "  Does a.", "# All of them", "tools: *", "---"),
    file(...HEAD, "description: |", "  Does a.", "# All of them", 'tools: "*"', "---"),
  ],
  [
    "a hook without its list",
    file(
      ...HEAD,
      "description: A.",
      "hooks:",
      "  PreToolUse:",
      "    - matcher: Bash",
      "      command: ./guard.sh",
      "---",
    ),
    file(
      ...HEAD,
      "description: A.",
      "hooks:",
      "  PreToolUse:",
      "    - matcher: Bash",
      "      hooks:",
      "        - type: command",
      "          command: ./guard.sh",
      "---",
    ),
  ],
])("mends %s", (_, broken, mended) => {
  expect(repairAgent(broken, "a", false)).toBe(mended);
});

test.each([[""], ["---\nname: a\n---\n"]])("has no repair for %j, which says nothing to describe it by", (text) => {
  expect(repairAgent(text, "a", false)).toBeNull();
});

test.each([
  ["a stray line", file(...HEAD, "description: A.", "model: haiku", "Read-only on purpose", "tools: Read", "---")],
  ["a wrapped list", file(...HEAD, "description: A.", "tools: Read,", "Grep", "disallowedTools: Bash", "---")],
  ["a blank line, and no closing fence", file(...HEAD, "description: A.", "", "tools: Read", "", "Go.")],
  ["a title, and no fences", file("# Reviewer", "tools: Read", "", "Go.")],
  ["capitals, and no fences", file("Name: a", "Tools: Read", "", "Go.")],
  ["TOML's fences", file("+++", 'name = "a"', "+++", "Go.")],
  ["an equals sign", file(...HEAD, "description: A.", "tools = Read", "---")],
  ["a misspelt key", file("---", "description: A.", "tool: Read", "---")],
  [
    "a comment in an open list",
    file(...HEAD, "description: A.", "disallowedTools:", "  - Write", "# Shell", "  - Bash"),
  ],
  ["a list that is out of line", file(...HEAD, "description: A.", "disallowedTools:", "  - Write", " - Bash", "---")],
  ["quoted names without brackets", file(...HEAD, "description: A.", 'disallowedTools: "Write", "Bash"', "---")],
  ["a slip among the hooks", file(...HEAD, "description: A.", "hooks:", "  PreToolUse:", "    - matcher: *", "---")],
  ["hooks as text", file(...HEAD, "description: A.", "hooks: ./guard.sh", "---")],
  ["an event written twice", file(...HEAD, "description: A.", "hooks:", "  PreToolUse: a", "  PreToolUse: b", "---")],
  [
    "a hook's unknown key",
    file(...HEAD, "description: A.", "hooks:", "  PreToolUse: { tool: Read, command: a }", "---"),
  ],
  [
    "a merge conflict",
    file(...HEAD, "<<<<<<< HEAD", "description: A.", "=======", "description: B.", ">>>>>>> b", "---"),
  ],
  ["an opened comment", `<!--\n${SOUND}-->\n`],
  ["an anchor in the hooks", file(...HEAD, "description: A.", "hooks:", "  PreToolUse: &x ./guard.sh", "x: *x", "---")],
])("offers no repair that would lose a key after %s", (_, text) => {
  expect(repairAgent(text, "a", false)).toBeNull();
});

test("keeps the comments among hooks that it reshapes", () => {
  const text = file(...HEAD, "description: A.", "hooks:", "  # Agreed", '  PreToolUse: "echo a #b" # guard', "---");
  expect(repairAgent(text, "a", false)).toMatch(/A\.\n# Agreed\n# guard\nhooks:\n/);
});
