import { describe, expect, test } from "vitest";
import { bodyTextOf } from "@/lib/model/agents/agent";
import { switches } from "../switches/switches";
import { AGENTS, CONFIG, GLOBAL, markdown, PROMPTS, SLIM, setUp, setUpSlim } from "../testing/project";
import { openCodeEditor as editor } from "./editor";

const MODEL = { model: "acme/large" };
const PLUGIN = { plugin: ["oh-my-opencode-slim"] };

function remove(box, name, id) {
  const removals = editor.removals(box.agent(name), new Set(), box.context());
  const removal = id ? removals.find((each) => each.id === id) : removals[0];
  box.apply(removal.edits);
  return removal;
}

describe("removal", () => {
  test("of a JSONC agent leaves every other byte", () => {
    const before = '{\n\t// Ours\n\t"agent": {\n\t\t"a":   { "steps": 1 }, // stays\n';
    const after = '\t\t/* next */ "c": {},\n\t},\n}';
    const box = setUp({ [`${CONFIG}c`]: `${before}\t\t"b": {\n\t\t\t"steps": 2 // goes\n\t\t},\n${after}` });
    remove(box, "b");
    expect(box.read(`${CONFIG}c`)).toBe(before + after);
  });

  test.each([
    ['// "old": {\n//   "steps": 1\n// },\n', "// Lints.\n"],
    ["// ---- Reviewers ----\n", ""],
  ])("of a JSONC agent leaves %j, which is not about it", (stays, goes) => {
    const box = setUp({ [`${CONFIG}c`]: `{ "agent": {\n${stays}${goes}"a": {},\n"b": {}\n} }` });
    remove(box, "a");
    expect(box.read(`${CONFIG}c`)).toBe(`{ "agent": {\n${stays}"b": {}\n} }`);
  });

  test("of a project's agent says when the plugin's list is the global one", () => {
    const global = { [`${GLOBAL}/oh-my-opencode-slim.json`]: { disabled_agents: [] } };
    const box = setUpSlim({ agents: { fixer: MODEL } }, global);
    expect(remove(box, "fixer").notes).toEqual([expect.stringContaining("your other projects too")]);
  });

  test("reaches every layer, both maps and default_agent", () => {
    const box = setUp({
      [`${GLOBAL}/agents/a.md`]: markdown("steps: 1"),
      [CONFIG]: { default_agent: "a", agent: { a: {} }, agents: { a: {} } },
    });
    const winner = box.scan().agents.find(({ status }) => status === "active");
    const [removal] = editor.removals(winner, new Set(), box.context());
    box.apply(removal.edits);
    expect(box.scan().agents).toEqual([]);
    expect(JSON.parse(box.read(CONFIG))).toEqual({ agent: {}, agents: {} });
    expect(removal.notes.join(" ")).toMatch(/other projects.*default_agent/);
  });

  test.each([
    [1, { [CONFIG]: { agent: { explore: { steps: 3 } } } }, "explore"],
    [2, { [CONFIG]: { agents: { general: { disabled: false } } } }, "general"],
    [2, { [`${AGENTS}/explore.md`]: markdown("steps: 3") }, "explore"],
    [1, { "managed/opencode/opencode.json": { agent: { firm: {} } } }, "firm"],
  ])("on version %i disables what cannot be deleted: %j", (version, files, name) => {
    const box = setUp(files, version);
    expect(remove(box, name).edits.some(({ path }) => path.startsWith(box.at("managed")))).toBe(false);
    expect(box.agent(name).status).toBe("disabled");
  });

  test.each([[{}], [{ disabled_agents: "observer" }], [{ disabled_agents: ["observer"] }], [""]])(
    "of the plugin's built-in from %j keeps observer off",
    (config) => {
      const box = setUpSlim(config);
      const { id } = box.agent("oracle");
      remove(box, "oracle");
      expect(box.listed()).toEqual(["designer", "explorer", "fixer", "librarian"]);
      expect(box.agent("oracle")).toMatchObject({ id, status: "disabled" });
    },
  );

  test("makes the plugin's config if need be, and leaves no agent behind in OpenCode's", () => {
    const box = setUp({ [`${GLOBAL}/opencode.json`]: { ...PLUGIN, agent: { oracle: MODEL } } });
    remove(box, "oracle");
    expect(JSON.parse(box.read(`${GLOBAL}/oh-my-opencode-slim.json`))).toEqual({
      disabled_agents: ["observer", "oracle"],
    });
    expect(box.listed()).not.toContain("oracle");
  });

  test("of the plugin's custom agent takes it from every preset, with its prompt", () => {
    const presets = { a: { docs: MODEL }, b: { docs: MODEL, oracle: MODEL } };
    const box = setUpSlim({ preset: "a", presets }, { [`${PROMPTS}/docs.md`]: "Write." });
    remove(box, "docs");
    expect(JSON.parse(box.read(SLIM)).presets).toEqual({ a: {}, b: { oracle: MODEL } });
    expect(box.exists(`${PROMPTS}/docs.md`)).toBe(false);
  });

  test.each([
    [{}, "orchestrator", /protects orchestrator/],
    [{ agents: { fixer: { typo: 1 } } }, "oracle", /discards/],
    [{}, "observer", /already out/],
  ])("with %j is refused for %s", (config, name, reason) => {
    expect(() => remove(setUpSlim(config), name)).toThrow(
      expect.objectContaining({ code: "refused", message: expect.stringMatching(reason) }),
    );
  });
});

const EDITABLE = {
  Markdown: () => setUp({ [`${AGENTS}/oracle.md`]: markdown("description: Old: one\npermission:\n  edit: deny") }),
  "bare Markdown": () => setUp({ [`${AGENTS}/oracle.md`]: "Do the work." }),
  JSON: () => setUp({ [CONFIG]: { agent: { oracle: { prompt: 'Say "hi".', permission: "deny" } } } }),
  "a version 2 list": () =>
    setUp({ [CONFIG]: { agents: { oracle: { permissions: [{ action: "*", resource: "*", effect: "deny" }] } } } }, 2),
  "a tools map": () => setUp({ [`${AGENTS}/oracle.md`]: markdown('tools:\n  "*": false\n  edit: false') }),
  "included files": () =>
    setUp({
      [CONFIG]: { agent: { oracle: { description: "{file:d.txt}", prompt: "{file:p.txt}" } } },
      "project/d.txt": "Old.\n",
      "project/p.txt": "\nWork.\n",
    }),
  "the plugin's built-in": () => setUpSlim({}, { [CONFIG]: { ...PLUGIN, permission: { edit: "deny" } } }),
};

describe.each(Object.entries(EDITABLE))("in %s", (_, make) => {
  test("a description is set", () => {
    const box = make();
    box.apply(editor.setDescription(box.agent("oracle"), 'New: "one" # two', box.context()));
    expect(box.agent("oracle")).toMatchObject({ status: "active", description: 'New: "one" # two' });
  });

  test("a prompt is added to, and replaced", () => {
    const box = make();
    const before = bodyTextOf(box.agent("oracle"));
    box.apply(editor.appendToBody(box.agent("oracle"), 'More "text".', box.context()));
    const agent = box.agent("oracle");
    expect(bodyTextOf(agent)).toBe(`${before}\n\nMore "text".`.trim());
    box.apply(editor.replacePassage(agent, agent.body[0], "One.\nTwo.", box.context()));
    expect(bodyTextOf(box.agent("oracle"))).toBe("One.\nTwo.");
  });

  test("a tool is granted", () => {
    const box = make();
    box.apply(editor.addTools(box.agent("oracle"), ["write", "read"], box.context()));
    const { grant, status } = box.agent("oracle");
    expect(grant.kind === "all" ? !grant.except.includes("edit") : grant.tools.includes("edit")).toBe(true);
    expect(status).toBe("active");
  });
});

test("an edit goes to the layer that defines the field", () => {
  const box = setUp({ [CONFIG]: { agent: { a: { description: "Old." } } }, [`${AGENTS}/a.md`]: markdown("steps: 1") });
  expect(editor.setDescription(box.agent("a"), "New.", box.context())).toMatchObject([{ path: box.at(CONFIG) }]);
});

test("a tool that a later rule would deny again is refused", () => {
  const box = setUp({ [`${AGENTS}/a.md`]: markdown('permission:\n  edit: ask\n  "*": deny') });
  expect(() => editor.addTools(box.agent("a"), ["edit"], box.context())).toThrow(/would deny edit again/);
});

test("a managed field is refused", () => {
  const box = setUp({ "managed/opencode/opencode.json": { agent: { a: { description: "Old." } } } });
  expect(() => editor.setDescription(box.agent("a"), "New.", box.context())).toThrow(/never edited/);
});

test("a skill goes to OpenCode's skills folder, under a name that is valid there", () => {
  const box = setUp({ [`${AGENTS}/team/SQL_review.md`]: markdown("description: Reviews: SQL") });
  expect(editor.toSkill(box.agent("team/SQL_review"), box.context())).toEqual({
    folder: box.at("project/.opencode/skills"),
    name: "team-sql-review",
    text: '---\nname: team-sql-review\ndescription: "Reviews: SQL"\n---\n\nDo the work.\n',
  });
});

describe.each([
  ["does not parse", markdown("description: [Four\nmode: subagent")],
  ["does not parse, above no body", markdown("description: [Four", "")],
  ["is never closed", "---\ndescription: [Four\nDo the work.\n"],
  ["does not come first", `\n${markdown("description: Four.\nmode: subagent")}`],
])("frontmatter that %s", (fault, text) => {
  test.each(["a", "fixer"])("gets no fields written above it, in %s", (name) => {
    const box = setUpSlim({}, { [`${AGENTS}/${name}.md`]: text });
    expect(() => switches.turnOff(box.agent(name), box.context())).toThrow("Mend it first");
    expect(() => editor.setDescription(box.agent(name), "New.", box.context())).toThrow("Mend it first");
  });

  test("stays as it is when another agent is merged into it", () => {
    const box = setUp({ [`${AGENTS}/a.md`]: text, [CONFIG]: { permission: { edit: "deny" } } });
    const blockers = () => box.scan().findings.filter(({ severity }) => severity === "blocking");
    const before = blockers();
    expect(() => editor.addTools(box.agent("a"), ["edit"], box.context())).toThrow("Mend it first");
    const append = () => editor.appendToBody(box.agent("a"), "More.", box.context());
    if (fault === "is never closed") expect(append).toThrow("Mend it first");
    else box.apply(append());
    expect(blockers()).toEqual(before);
  });
});
