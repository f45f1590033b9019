import { describe, expect, test } from "vitest";
import { AGENTS, CONFIG, GLOBAL, markdown, PROMPTS, SLIM, setUp, setUpSlim } from "../testing/project";

const FILE = `${AGENTS}/a.md`;
const MODEL = { model: "acme/large" };
const agent = (fields) => ({ [FILE]: markdown(`description: Helps.\nmode: subagent\n${fields}`) });
const slim = (config) => ({ [CONFIG]: { plugin: ["oh-my-opencode-slim"] }, [SLIM]: config });
const rule = (action, resource, effect) => ({ action, resource, effect });

test.each([
  ["tools-not-a-map", 1, agent("tools: Read, Grep"), "4:1", "OpenCode 1 does not start; OpenCode 2 drops the agent"],
  ["invalid-color", 1, agent("color: #FF0000"), "4:1", "in quotes"],
  ["model-without-provider", 2, agent("model: sonnet"), "4:1", "empty model id; OpenCode 2 drops"],
  ["permissions-map", 1, agent("permissions:\n  edit: deny"), "4:1", "These restrictions do nothing"],
  ["permissions-list", 1, { [CONFIG]: { agent: { a: { permissions: [] } } } }, "4:7", "OpenCode 1 does not start"],
  ["invalid-value", 1, { [CONFIG]: { agent: [] } }, "2:3", "agent must be a map"],
  [
    "missing-mode",
    1,
    { [FILE]: markdown("description: Helps.") },
    "1:1",
    "disappears from the delegation list on OpenCode 2",
  ],
  ["name-differs", 1, agent("name: B"), "4:1", '"B" becomes "a" on OpenCode 2'],
  ["unknown-field", 1, agent("disallowedTools: Bash"), "4:1", '"permission"'],
  ["overridden-restriction", 1, agent('permission:\n  edit: deny\n  "*": allow'), "5:3", "agents/a.md:6"],
  ["unread-frontmatter", 1, { [FILE]: Buffer.from(`\uFEFF${markdown("mode: all")}`, "utf16le") }, "1:1", "UTF-16"],
  ["unread-frontmatter", 1, { [FILE]: markdown("mode: all").replaceAll("\n", "\r") }, "1:1", "CR alone"],
  ["encoding", 1, { [FILE]: Buffer.from(markdown("mode: all"), "utf16le") }, "1:2", "Save it as UTF-8"],
  ["default-agent", 1, { [CONFIG]: { default_agent: "biuld" } }, "2:3", "raises an error"],
  ["slim-config-discarded", 1, slim({ agents: { fixer: { temperature: 3 } } }), "4:22", "fixer.temperature"],
  ["slim-missing-preset", 1, slim({ preset: "a", presets: { a: { extends: "a" } } }), "5:7", "extending itself"],
  ["slim-outdated-setting", 1, slim({ agents: { council: MODEL } }), "3:5", "only when a council"],
  ["slim-unused-prompt", 1, { ...slim({}), [`${PROMPTS}/explore.md`]: "Look." }, "1:1", "Name it after explorer"],
  [
    "slim-unused-prompt",
    1,
    { ...slim({ agents: { fixer: { prompt: "x" } } }), [`${PROMPTS}/fixer.md`]: "y" },
    "1:1",
    "inline",
  ],
])("%s on version %i, case %#", (id, version, files, position, words) => {
  const found = setUp(files, version).findings(id);
  expect(found.map(({ line, column }) => `${line}:${column}`)).toEqual([position]);
  expect(found[0].message).toContain(words);
});

test.each([1, 2])("version %i is told that a field will come from another file", (version) => {
  const files = {
    [`${GLOBAL}/agents/a.md`]: markdown("mode: all\nsteps: 1"),
    [CONFIG]: { agent: { a: { steps: 2 } } },
  };
  expect(setUp(files, version).agent("a").findings).toContainEqual(
    expect.objectContaining({ message: expect.stringContaining(`a changes on OpenCode ${3 - version}: its steps`) }),
  );
});

test("a colour's name blocks version 1 only", () => {
  const severityOn = (version) => setUp(agent("color: blue"), version).findings("invalid-color")[0].severity;
  expect([severityOn(1), severityOn(2)]).toEqual(["blocking", "warning"]);
});

test("agents on one line keep their own findings", () => {
  const box = setUp({ [CONFIG]: '{"agent":{"a":{"mode":"primary","maxSteps":1},"b":{"mode":"primary"}}}' });
  expect([box.agent("a").findings.length, box.agent("b").findings.length]).toEqual([1, 0]);
});

test("a finding about a whole config goes to none of the agents on its line", () => {
  const box = setUpSlim('{"preset":"gone","agents":{"oracle":{"displayName":"no good"}}}');
  expect(box.findings("slim-missing-preset")).toHaveLength(1);
  expect(box.agent("fixer").findings).toEqual([]);
  expect(box.agent("oracle").findings).toMatchObject([{ rule: "opencode/slim-build-error" }]);
});

test("what is meant is left in peace", () => {
  const config = {
    preset: "p",
    presets: { p: { mixer: { ...MODEL, prompt: "Mix." } }, q: { docs: MODEL } },
    disabled_agents: [],
  };
  const box = setUpSlim(config, {
    [`${PROMPTS}/docs.md`]: "For the other preset.",
    ...agent('origin: upstream\npermission:\n  "*": deny\n  read: allow\n  docs_*: ask\ntools:\n  write: false'),
  });
  expect(box.scan().findings).toEqual([]);
});

describe("a fix cures its finding, and brings no other", () => {
  test.each([
    ["tools-not-a-map", 1, agent("tools: Read, Write")],
    ["tools-not-a-map", 2, agent("tools:\n  - Read\n  - Bash\nsteps: 2")],
    ["tools-not-a-map", 2, { [CONFIG]: { agent: { a: { mode: "primary", tools: ["read"] } } } }],
    ["invalid-color", 1, agent("color: Blue")],
    ["model-without-provider", 2, agent("model: inherit")],
    ["permissions-map", 2, agent("permissions:\n  bash:\n    rm *: deny")],
    [
      "permissions-list",
      1,
      agent(`permissions: ${JSON.stringify([rule("shell", "*", "ask"), rule("shell", "rm *", "deny")])}`),
    ],
    ["permissions-list", 1, { [CONFIG]: { permissions: [rule("edit", "*", "deny")] } }],
    ["wrong-tool-name", 1, agent("permission:\n  shell: deny")],
    ["wrong-tool-name", 2, agent(`permissions: ${JSON.stringify([rule("bash", "*", "deny")])}`)],
    ["disabled-ignored", 1, agent("disabled: true")],
    ["missing-mode", 1, { [FILE]: markdown("description: Helps.") }],
    ["max-steps", 1, agent("maxSteps: 3")],
    ["unread-frontmatter", 2, { [FILE]: `\n${markdown("mode: primary")}` }],
    ["slim-config-discarded", 1, slim({ agents: { oracle: { displayname: "sage" } } })],
    ["slim-observer-enabled", 1, slim({ disabled_agents: "fixer" })],
    ["slim-disable-ignored", 1, slim({ disabled_agents: ["explore", "observer"] })],
  ])("%s on version %i, case %#", (id, version, files) => {
    const box = setUp(files, version);
    box.apply(box.findings(id)[0].fix.edits);
    expect(
      box.scan().findings.filter(({ severity, rule: other }) => severity !== "info" || other.endsWith(id)),
    ).toEqual([]);
  });

  test("and an allow-list stays one", () => {
    const box = setUp(agent("tools: Read, Write"), 2);
    const { id } = box.agent("a");
    box.apply(box.findings("tools-not-a-map")[0].fix.edits);
    expect(box.agent("a")).toMatchObject({ id, status: "active", grant: { kind: "only", tools: ["read", "edit"] } });
  });
});

test.each([
  ["tools-not-a-map", agent("tools: Read, mcp__docs__get")],
  ["permissions-map", agent("permissions:\n  edit: never")],
  [
    "permissions-list",
    agent(
      `permissions: ${JSON.stringify([rule("edit", "a", "ask"), rule("*", "*", "deny"), rule("edit", "b", "ask")])}`,
    ),
  ],
])("%s offers no fix that would change the meaning", (id, files) => {
  expect(setUp(files).findings(id)).toMatchObject([{ fix: null }]);
});

describe.each([1, 2])("on version %i, frontmatter that does not parse", (version) => {
  const BROKEN = markdown("description: [Four\nmode: subagent", "Read {file:./a.txt} and [this](./gone.md).");

  test("gets the syntax finding alone, and no fix", () => {
    expect(setUp({ [FILE]: BROKEN }, version).scan().findings).toMatchObject([{ rule: "opencode/syntax", fix: null }]);
  });

  test("is not overridden by a fix in a stronger layer", () => {
    const box = setUp({ [`${GLOBAL}/agents/a.md`]: BROKEN, [FILE]: markdown("steps: 3") }, version);
    expect(box.scan().findings.filter(({ fix }) => fix)).toEqual([]);
  });
});
