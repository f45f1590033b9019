import { expect, test } from "vitest";
import { applyReplacements } from "@/lib/model/changes/edit";
import { sandbox, scanOf } from "@/lib/testing/sandbox";

const CLAUDE = "project/.claude/agents/a.md";
const OPENCODE = "project/.opencode/agents/a.md";
const CONFIG = "project/opencode.json";
const SLIM = "project/.opencode/oh-my-opencode-slim.json";

const claude = (fields) => ({ [CLAUDE]: `---\nname: a\ndescription: Reads.\n${fields}\n---\nGo.\n` });
const opencode = (fields, config = { agent: {} }) => ({
  [OPENCODE]: `---\ndescription: Reads.\n${fields}\n---\nGo.\n`,
  [CONFIG]: JSON.stringify(config),
});
const script = (block) => ({
  "project/sfdx-project.json": "{}",
  "project/a.agent": `start_agent hub:\n    description: "Routes"\n    reasoning:\n${block}\nsubagent next:\n    description: "Goes on"\n`,
});

function findingsOf(files, rule) {
  const box = sandbox(files);
  return scanOf(box, { dir: box.at("project") }).findings.filter((finding) => finding.rule.endsWith(rule));
}

test.each([
  ["dead-tool", claude("tools: Read, bash(git diff:*)")],
  ["dead-tool", claude("tools: Read, SlashCommand(/review:*)")],
  ["dead-tool", claude("tools: Read, Edit\ndisallowedTools: MultiEdit")],
  ["invalid-value", claude("tools: Read\nmemory: Project")],
  ["description-cut", { [CLAUDE]: "---\nname: a\ndescription: Reads. # TODO: tighten\n---\nGo.\n" }],
  ["tools-not-a-map", opencode("tools: Read, Bash\ndisallowedTools: Bash")],
  ["tools-not-a-map", opencode("tools: Read, Bash", { permission: { bash: "ask" } })],
  ["wrong-tool-name", opencode("tools:\n  edit: false\npermission:\n  write: allow")],
  ["wrong-tool-name", opencode("tools:\n  edit: false\n  Write: true")],
  ["permissions-map", opencode('permissions:\n  bash:\n    "rm *": deny\n    "*": allow')],
  [
    "permissions-list",
    opencode(
      'permissions:\n  - { action: read, resource: "*", effect: deny }\n  - { action: read, resource: "7", effect: allow }',
    ),
  ],
  ["missing-mode", opencode("Mode: subagent")],
  [
    "slim-config-discarded",
    { [CONFIG]: '{ "plugin": ["oh-my-opencode-slim"] }', [SLIM]: '{ "agents": { "oracle": { "mode": "primary" } } }' },
  ],
  ["ASV-STR-001", script("        instructions: ->\n            if True:\n\t\t\t\ttransition to @subagent.next")],
  [
    "ASV-RUN-004",
    script(
      "        actions:\n            go: @utils.transition to @subagent.next\n                require_user_confirmation: True",
    ),
  ],
])("%s has no fix where one could change what the agent may do: %j", (rule, files) => {
  expect(findingsOf(files, rule).map(({ fix }) => fix)).toEqual([null]);
});

test.each([
  [
    "tools:\n  - Read\n  # BashOutput only, never Bash\n  - BashOutput",
    "tools:\n  - Read\n  # BashOutput only, never Bash",
  ],
  ["disallowedTools:\n  - Bash # so no BashOutput.\n  - BashOutput", "disallowedTools:\n  - Bash # so no BashOutput."],
  ["tools: [Read, # why\n  TodoRead, Grep]", "tools: [Read, # why\n  Grep]"],
])("a dead tool leaves %j, and the comments stay comments", (before, after) => {
  const [{ fix }] = findingsOf(claude(before), "dead-tool");
  expect(applyReplacements(claude(before)[CLAUDE], fix.edits)).toBe(claude(after)[CLAUDE]);
});
