import { describe, expect, test } from "vitest";
import { countWords } from "@/lib/model/base/text";
import { CONFIG, GLOBAL, PROMPTS, SLIM, setUp, setUpSlim } from "../testing/project";
import { SLIM_BUILT_INS } from "./catalog";

const USUAL = ["designer", "explorer", "fixer", "librarian", "oracle"];
const USER_SLIM = `${GLOBAL}/oh-my-opencode-slim.json`;
const MODEL = { model: "acme/large" };
const PLUGIN = { plugin: ["oh-my-opencode-slim"] };
const COUNCIL = { presets: { default: { alpha: MODEL }, other: { beta: MODEL } } };

const usualWith = (...names) => [...USUAL, ...names].sort();

test("the summaries are as long as the descriptions that they stand for", () => {
  for (const { job, words } of SLIM_BUILT_INS.values()) expect(countWords(job)).toBe(words ?? countWords(job));
});

test.each([
  [1, { plugin: [["oh-my-opencode-slim@2.2.24", {}]] }, USUAL],
  [2, { plugins: ["oh-my-opencode-slim"] }, USUAL],
  [1, { plugins: ["oh-my-opencode-slim"] }, []],
  [1, { plugin: ["oh-my-opencode-slimmer"] }, []],
])("on version %i, %j adds %j", (version, config, names) => {
  expect(setUp({ [CONFIG]: config }, version).listed()).toEqual(names);
});

test("a config alone adds nothing, unless its folder alone is audited", () => {
  const box = setUp({ [SLIM]: {} });
  expect(box.scan().agents).toEqual([]);
  expect(box.scan({ dir: box.at(SLIM) }).agents).toHaveLength(7);
});

test.each([
  [{ disabled_agents: [] }, usualWith("observer")],
  [{ disabled_agents: "observer" }, USUAL],
  [{ disabled_agents: ["observer", "explore", "orchestrator"] }, USUAL],
  [{ agents: { docs: MODEL, idle: {}, heir: { inheritModelFrom: "session" } } }, usualWith("docs", "heir")],
  [{ agents: { docs: MODEL }, disabled_agents: ["docs", "observer"] }, USUAL],
  [{ agents: { docs: MODEL, oracle: { colour: "red" } }, disabled_agents: [] }, USUAL],
  [{ agents: { docs: MODEL }, somethingNew: true }, usualWith("docs")],
  [{ acpAgents: { wrapped: { command: "tool" } } }, usualWith("wrapped")],
  [{ council: COUNCIL }, usualWith("council", "councillor", "councillor-alpha")],
  [{ council: { ...COUNCIL, default_preset: "other" } }, usualWith("council", "councillor", "councillor-beta")],
  [{ agents: { council: MODEL } }, USUAL],
  [
    { preset: "b", presets: { a: { x: MODEL }, b: { extends: "a", agents: { y: MODEL } }, c: { z: MODEL } } },
    usualWith("x", "y"),
  ],
  [{ preset: "a", presets: { a: { extends: "gone", x: MODEL } } }, USUAL],
  [{ preset: "a", presets: { a: { extends: "b", x: MODEL }, b: { extends: "a" } } }, USUAL],
  [{ agents: { "2fast": MODEL } }, []],
  [{ agents: { oracle: { displayName: "observer" } } }, []],
  [{ agents: { oracle: { displayName: "sage" }, fixer: { displayName: " @sage" } } }, []],
  [{ agents: { oracle: { displayName: "Oracle" } } }, usualWith("Oracle")],
  [{ acpAgents: { explore: { command: "tool" } } }, []],
])("%j lists %j", (config, names) => {
  expect(setUpSlim(config).listed()).toEqual(names);
});

test("version 2 lists neither councillors nor the internal name", () => {
  const box = setUpSlim({ council: COUNCIL, agents: { oracle: { displayName: "sage" } } }, {}, 2);
  expect(box.listed()).toEqual(["council", "designer", "explorer", "fixer", "librarian", "sage"]);
  expect(box.agent("oracle").descWords).toBe(15);
});

test("a display name is paid for twice on version 1, and an orchestratorPrompt once", () => {
  const box = setUpSlim({ agents: { oracle: { displayName: "@sage", orchestratorPrompt: "Ask before merging." } } });
  expect(box.agent("oracle")).toMatchObject({ aliases: ["sage"], descWords: 33, residency: { isEstimate: true } });
});

test("a custom agent's tokens count its orchestratorPrompt, as its words do", () => {
  const measure = (more) =>
    setUpSlim({ agents: { janitor: { model: "a/b", description: "Tidies up.", ...more } } }).agent("janitor");
  const [bare, routed] = [measure({}), measure({ orchestratorPrompt: "@janitor takes dead code and old flags." })];
  expect(routed.listingLine).toBe(bare.listingLine);
  expect(routed.descWords - bare.descWords).toBe(7);
  expect(routed.listingTokens - bare.listingTokens).toBeGreaterThanOrEqual(7);
});

test("the list is the orchestrator's, unless it is not the default agent", () => {
  const agents = { orchestrator: { permission: { task: { "*": "deny", fixer: "allow" } } } };
  expect(setUpSlim({ agents }).listed()).toEqual(["fixer"]);
  expect(setUpSlim({ agents, setDefaultAgent: false }).listed()).toEqual(USUAL);
});

describe("precedence", () => {
  test("runs from the parent preset to OpenCode's own entry", () => {
    const presets = {
      base: { oracle: { model: "a/base", variant: "base", temperature: 0, description: "Base." } },
      mine: { extends: "base", oracle: { model: "a/mine", variant: "mine", temperature: 1 } },
    };
    const host = { [CONFIG]: { ...PLUGIN, agent: { oracle: { model: "a/host" } } } };
    const box = setUpSlim({ preset: "mine", presets, agents: { oracle: { model: "a/top", variant: "top" } } }, host);
    const values = ["description", "temperature", "variant", "model"].map((name) => box.field("oracle", name).value);
    expect(values).toEqual(["Base.", "1", "top", "a/host"]);
    expect(box.scan().agents.filter(({ name }) => name === "oracle")).toHaveLength(1);
  });

  test("merges the project's objects into the user's, and replaces arrays", () => {
    const user = { agents: { oracle: { options: { a: 1 }, skills: ["x"] } }, disabled_agents: ["fixer"] };
    const project = { agents: { oracle: { options: { b: 2 }, skills: ["y"] } }, disabled_agents: ["observer"] };
    const box = setUpSlim(project, { [USER_SLIM]: user });
    expect(["options.a", "options.b", "skills"].map((name) => box.field("oracle", name).value)).toEqual([
      "1",
      "2",
      "y",
    ]);
    expect(box.listed()).toEqual(USUAL);
  });

  test("prefers .jsonc, the real name to an alias, and the variable to preset", () => {
    const presets = { a: {}, b: { explorer: { model: "a/real" }, explore: { model: "a/alias" } } };
    const box = setUpSlim({}, { [`${SLIM}c`]: { preset: "a", presets } }, 1, { OH_MY_OPENCODE_SLIM_PRESET: "b" });
    expect(box.field("explorer", "model").value).toBe("a/real");
  });

  test("lets OpenCode's config disable one", () => {
    const box = setUpSlim({}, { [CONFIG]: { ...PLUGIN, agent: { fixer: { disable: true } } } });
    expect(box.agent("fixer").status).toBe("disabled");
  });
});

test("models are chained or inherited", () => {
  const preset = { orchestrator: { model: "a/lead" }, librarian: { model: ["a/first", { id: "a/second" }] } };
  const box = setUpSlim({
    preset: "p",
    presets: { p: preset },
    agents: { docs: { inheritModelFrom: "orchestrator" } },
  });
  expect(["oracle", "fixer", "docs"].map((name) => box.field(name, "model").value)).toEqual([
    "a/lead (from the preset's orchestrator)",
    "a/first, {id: a/second} (from librarian)",
    "a/lead (from orchestrator)",
  ]);
});

test("access has its defaults, and removing a skill wins", () => {
  const box = setUpSlim({
    agents: { fixer: { skills: ["a", "b"], skills_add: ["c", "d"], skills_remove: ["b", "d"] } },
  });
  expect(box.field("fixer", "skills").value).toBe("a, c");
  expect(box.field("librarian", "mcps")).toMatchObject({ value: "context7, gh_grep", path: null });
  expect(box.agent("fixer").grant.except).toContain("task_cancel");
  expect(box.agent("orchestrator").grant.except).toEqual([]);
});

test("each prompt file is looked up by itself, and an inline prompt beats the main one", () => {
  const files = {
    [`${PROMPTS}/p/oracle.md`]: "Project preset.",
    [`${PROMPTS}/oracle.md`]: "Project.",
    [`${GLOBAL}/oh-my-opencode-slim/oracle_append.md`]: "User's addition.",
    [`${PROMPTS}/fixer.md`]: "Beaten.",
    [`${PROMPTS}/fixer_append.md`]: "Added.",
  };
  const box = setUpSlim({ preset: "p", presets: { p: { fixer: { prompt: "Inline {file:x}" } } } }, files);
  const bodyOf = (name) => box.agent(name).body.map(({ text }) => text);
  expect(bodyOf("oracle")).toEqual(["Project preset.", "User's addition."]);
  expect(bodyOf("fixer")).toEqual(["Inline {file:x}", "Added."]);
  expect(box.agent("explorer")).toMatchObject({ path: box.at(SLIM), excerpt: { text: "" }, body: [], editable: true });
});
