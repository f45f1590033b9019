import { createHash } from "node:crypto";
import fs from "node:fs";
import { describe, expect, test } from "vitest";
import expected from "@/fixtures/opencode/expected.json";
import { AGENTS, CONFIG, GLOBAL, markdown, setUp } from "../testing/project";

const SUB = { mode: "subagent", description: "Helps." };
const helper = markdown("description: Helps.\nmode: subagent");

test.each(Object.entries(expected))("lists what the host listed in the recorded case %s", (name, want) => {
  const box = setUp({}, want.opencode);
  box.layOut(`opencode/${name}`);
  expect(box.listed()).toEqual(want.listed.toSorted());
});

test.each([
  [1, "This subagent should only be called manually by the user.", 10],
  [2, "This subagent should only be called when explicitly requested.", 9],
])("version %i lists an agent without a description under its own stock sentence", (version, sentence, descWords) => {
  const box = setUp({ [`${AGENTS}/bare.md`]: markdown("mode: subagent") }, version);
  expect(box.agent("bare")).toMatchObject({ listingLine: `- bare: ${sentence}`, descWords });
});

test("claims nothing where there is no sign of OpenCode", () => {
  const scan = setUp({ "project/AGENTS.md": "Be brief." }, null).scan();
  expect([scan.facts.opencode.assumed, scan.agents, scan.companions, scan.roots]).toEqual([
    undefined,
    [],
    [],
    expect.any(Array),
  ]);
});

describe("layers", () => {
  const both = {
    [`${GLOBAL}/agents/docs.md`]: markdown("description: Global.\nmode: subagent"),
    [CONFIG]: { agent: { docs: { description: "Project.", steps: 3 } } },
  };

  test.each([
    [1, "Global.", "user", `${GLOBAL}/agents/docs.md`, 2],
    [2, "Project.", "project", CONFIG, 4],
  ])("on version %i merge field by field, and say where each came from", (version, value, scope, file, line) => {
    const box = setUp(both, version);
    expect(box.field("docs", "description")).toEqual({ name: "description", value, path: box.at(file), line });
    expect(box.field("docs", "steps")).toMatchObject({ value: "3", path: box.at(CONFIG), line: 5 });
    expect(box.agent("docs")).toMatchObject({ scope, path: box.at(file), body: [{ text: "Do the work." }] });
  });

  test("follow version 1's order", () => {
    const order = [
      `${GLOBAL}/config.json`,
      `${GLOBAL}/opencode.json`,
      `${GLOBAL}/opencode.jsonc`,
      "named.json",
      CONFIG,
      "project/app/opencode.json",
      "project/app/.opencode/opencode.json",
      "project/.opencode/opencode.json",
      "home/.opencode/opencode.json",
      "custom/opencode.json",
      "managed/opencode/opencode.json",
    ];
    const box = setUp(Object.fromEntries(order.map((file) => [file, { agent: { docs: { description: file } } }])));
    Object.assign(box.environment.variables, {
      OPENCODE_CONFIG: box.at("named.json"),
      OPENCODE_CONFIG_DIR: box.at("custom"),
    });
    box.environment.cwd = box.at("project/app");
    expect(box.agent("docs")).toMatchObject({ scope: "managed", editable: false });
    for (const file of order.toReversed()) {
      expect(box.agent("docs").description).toBe(file);
      fs.rmSync(box.at(file));
    }
  });

  test("end at the repository's root on version 1 only", () => {
    const files = { "opencode.json": { agent: { above: SUB } } };
    expect([setUp(files, 1).listed(), setUp(files, 2).listed()]).toEqual([[], ["above"]]);
  });

  test("start in XDG_CONFIG_HOME", () => {
    const box = setUp({ "xdg/opencode/agents/a.md": helper, [`${GLOBAL}/agents/b.md`]: helper });
    box.environment.variables.XDG_CONFIG_HOME = box.at("xdg");
    expect(box.listed()).toEqual(["a"]);
    expect(box.scan().roots).toContainEqual({ path: box.at("xdg/opencode"), base: null });
  });

  test.each([
    ["project", ["inJson", "local"]],
    [GLOBAL, ["global"]],
    [CONFIG, ["inJson"]],
  ])("are limited to %s when that is named", (dir, names) => {
    const box = setUp({
      [`${GLOBAL}/agents/global.md`]: helper,
      [`${AGENTS}/local.md`]: helper,
      [CONFIG]: { agent: { inJson: SUB } },
    });
    expect(
      box
        .scan({ dir: box.at(dir) })
        .agents.map(({ name }) => name)
        .sort(),
    ).toEqual(names);
  });

  test("count a folder once when agent is a link to agents", () => {
    const box = setUp({ [`${AGENTS}/a.md`]: helper });
    fs.symlinkSync(box.at(AGENTS), box.at("project/.opencode/agent"), "junction");
    expect(box.scan().agents).toMatchObject([{ status: "active", path: box.at(AGENTS, "a.md") }]);
  });

  test("make primary agents of modes", () => {
    const box = setUp({ "project/.opencode/modes/a.md": helper, [CONFIG]: { mode: { b: SUB } } });
    expect(box.scan().agents).toMatchObject([{ status: "active" }, { status: "active" }]);
    expect(box.listed()).toEqual([]);
  });
});

describe("mistakes", () => {
  test.each([
    ["tools: Read, Grep", [], ["other"]],
    ["color: blue", [], ["it", "other"]],
    ["model: sonnet", ["it", "other"], ["other"]],
    ["permissions:\n  edit: deny", ["it", "other"], ["other"]],
    ["disabled: true", ["it", "other"], ["other"]],
    ["disable: true", ["other"], ["other"]],
    ["hidden: true", ["it", "other"], ["other"]],
    ["name: other", ["other"], ["it", "other"]],
    ["steps: [", ["it", "other"], ["other"]],
    ["model:\n  providerID: acme\n  model: large", [], ["it", "other"]],
  ])("%j", (field, first, second) => {
    const files = { [`${AGENTS}/it.md`]: markdown(`mode: subagent\n${field}`), [`${AGENTS}/other.md`]: helper };
    expect([setUp(files, 1).listed(), setUp(files, 2).listed()]).toEqual([first, second]);
  });

  test("that stop version 1 are named on every agent", () => {
    const box = setUp({ [`${AGENTS}/it.md`]: markdown("color: blue"), [`${AGENTS}/other.md`]: helper });
    expect(box.agent("other")).toMatchObject({
      status: "not-loaded",
      statusReason: expect.stringContaining("agents/it.md:2"),
    });
  });

  test("leave the loser of a name shadowed", () => {
    const box = setUp({ [`${AGENTS}/a.md`]: markdown("name: same"), [`${AGENTS}/b.md`]: markdown("name: same") });
    const [loser, winner] = box.scan().agents;
    expect(loser).toMatchObject({ status: "shadowed", shadowedBy: winner.id });
  });

  test.each([
    [1, "does not start"],
    [2, "can use nothing"],
  ])("in JSON are named with their line on version %i", (version, outcome) => {
    const box = setUp({ [CONFIG]: '{\n  "a": 1\n  "b": 2\n}' }, version);
    expect(box.scan().problems).toMatchObject([
      { line: 3, message: expect.stringContaining(outcome), unknownScope: "project" },
    ]);
  });

  test.each([
    ["deep JSON", CONFIG, `{"a":${"[".repeat(50_000)}`],
    ["deep YAML", `${AGENTS}/a.md`, markdown(`a: ${"[".repeat(100)}${"]".repeat(100)}`)],
    ["very deep YAML", `${AGENTS}/a.md`, markdown(`a: ${"[".repeat(900_000)}`)],
    ["a loop of aliases", `${AGENTS}/a.md`, markdown("a: &a [*a, *a]")],
    ["a repeated key", `${AGENTS}/a.md`, markdown("mode: all\nmode: all")],
  ])("such as %s are syntax findings", (_, file, text) => {
    expect(setUp({ [file]: text }).findings("syntax")).toHaveLength(1);
  });

  test("leave the rest readable when a file is too big", () => {
    const box = setUp({ [`${AGENTS}/big.md`]: "x".repeat(2 ** 20 + 1), [`${AGENTS}/a.md`]: helper });
    expect(box.scan()).toMatchObject({ unreadable: [{ file: "big.md", reason: "too-big" }], agents: [{ name: "a" }] });
  });
});

describe("the delegation list", () => {
  const agents = { "db-read": SUB, "db-write": SUB, docs: SUB };

  test.each([
    [{ "*": "deny", "db-*": "allow", "db-write": "deny" }, ["db-read"]],
    [{ docs: "deny", "*": "ask" }, ["db-read", "db-write", "docs"]],
    ["deny", []],
  ])("follows the last match of %j", (task, names) => {
    for (const version of [1, 2])
      expect(setUp({ [CONFIG]: { permission: { task }, agent: agents } }, version).listed()).toEqual(names);
  });

  test("is the default agent's, whose own rules come last", () => {
    const lead = { mode: "primary", permission: { task: { docs: "allow" } } };
    const config = { permission: { task: "deny" }, agent: { ...agents, lead } };
    expect(setUp({ [CONFIG]: { ...config, default_agent: "lead" } }).listed()).toEqual(["docs"]);
    expect(setUp({ [CONFIG]: config }).listed()).toEqual([]);
  });

  test("obeys version 2's rule list", () => {
    const build = { permissions: [{ action: "subagent", resource: "db-*", effect: "deny" }] };
    expect(setUp({ [CONFIG]: { agents: { ...agents, build } } }, 2).listed()).toEqual(["docs"]);
  });

  test("keeps a key's first position when version 1 merges layers", () => {
    const files = {
      [`${GLOBAL}/opencode.json`]: { permission: { task: { docs: "allow", "*": "allow" } } },
      [CONFIG]: { permission: { task: { docs: "deny" } }, agent: { docs: SUB } },
    };
    expect([setUp(files, 1).listed(), setUp(files, 2).listed()]).toEqual([["docs"], []]);
  });

  test("has a built-in only when a file overrides it", () => {
    const box = setUp({ [CONFIG]: { agent: { explore: { steps: 5 }, plan: { steps: 5 } } } }, 2);
    expect(box.listed()).toEqual(["explore"]);
    expect(box.agent("explore").residency.isEstimate).toBe(true);
  });

  test("takes any name as text", () => {
    const box = setUp({ [CONFIG]: '{"agent":{"__proto__":{"mode":"all"},"constructor":{"mode":"all"}}}' });
    expect(box.listed()).toEqual(["__proto__", "constructor"]);
  });
});

test.each([
  [1, { tools: { write: false, bash: false }, permission: { bash: "ask" } }, { kind: "all", except: ["edit"] }],
  [
    1,
    { permission: { "*": "deny", read: "allow", bash: { "git *": "allow" } } },
    { kind: "only", tools: ["read", "bash"] },
  ],
  [1, { permission: { edit: "deny", "*": "allow" } }, { kind: "all", except: [] }],
  [2, { permission: { bash: "deny", edit: { "*.env": "deny" } } }, { kind: "all", except: ["shell"] }],
])("on version %i, %j grants %j", (version, fields, grant) => {
  expect(setUp({ [CONFIG]: { agent: { a: fields } } }, version).agent("a").grant).toEqual(grant);
});

describe("references", () => {
  test("to files are filled in, in prompts and descriptions", () => {
    const box = setUp({
      [CONFIG]: { agent: { a: { description: "{file:~/when.txt} Be quick.", prompt: "Read on. {file:p.txt}" } } },
      "home/when.txt": "Reviews SQL.\n",
      "project/p.txt": "\n\nALWAYS check.\n",
    });
    expect(box.agent("a")).toMatchObject({
      description: "Reviews SQL. Be quick.",
      body: [
        { path: box.at(CONFIG), firstLine: 5, folded: true },
        { path: box.at("project/p.txt"), firstLine: 3, text: "ALWAYS check.", folded: false },
      ],
    });
  });

  test("to missing files stop version 1, unless their line is a comment", () => {
    const config = (line) => ({ [CONFIG]: `{\n${line}\n"agent": { "a": {} } }` });
    expect(setUp(config('"x": "{file:gone}",')).listed()).toEqual([]);
    expect(setUp(config('  // "x": "{file:gone}",')).listed()).toEqual(["a"]);
  });

  test("to variables decide, with or without quotes", () => {
    const config = '{"agent":{"a":{"mode":"{env:MODE}"},"b":{"disable":{env:OFF}},"c":{"steps":{env:UNSET}}}}';
    expect(setUp({ [CONFIG]: config }, 1, { MODE: "primary", OFF: "true" }).listed()).toEqual(["c"]);
  });

  test("and secrets are never shown", () => {
    const a = {
      description: "Uses {env:TOKEN}.",
      prompt: "Send {env:TOKEN}.",
      model: "{env:TOKEN}",
      options: { apiKey: "{file:key.txt}", baseURL: "https://u:hunter2@example.test", reasoningEffort: "high" },
      request: { headers: { Authorization: "hunter2" } },
    };
    const inline = JSON.stringify({ agent: { b: { description: "hunter2 twice", prompt: "hunter2", mode: "all" } } });
    for (const version of [1, 2]) {
      const variables = { TOKEN: "hunter2", OPENCODE_CONFIG_CONTENT: inline };
      const box = setUp({ [CONFIG]: { agent: { a } }, "project/key.txt": "hunter2" }, version, variables);
      expect(JSON.stringify(box.scan())).not.toContain("hunter2");
      expect(box.agent("a").description).toBe("Uses {env:TOKEN}.");
      expect(box.field("a", "options.reasoningEffort").value).toBe("high");
      expect(box.agent("b")).toMatchObject({ descWords: 2, editable: false });
    }
  });
});

describe("an agent's hash", () => {
  test("is its file's, for a lone Markdown file", () => {
    const sha256 = createHash("sha256").update(helper).digest("hex");
    expect(setUp({ [`${AGENTS}/a.md`]: helper }).agent("a").sha256).toBe(sha256);
  });

  test("follows its prompt file, and not its neighbour", () => {
    const a = { prompt: "{file:p.txt}" };
    const box = setUp({ [CONFIG]: { agent: { a } }, "project/p.txt": "One." });
    const before = box.agent("a");
    box.write(CONFIG, JSON.stringify({ agent: { b: SUB, a } }, null, 2));
    expect(box.agent("a")).toMatchObject({ id: before.id, sha256: before.sha256 });
    box.write("project/p.txt", "Two.");
    expect(box.agent("a").sha256).not.toBe(before.sha256);
  });
});

test("a byte-order mark and CRLF change nothing", () => {
  const text = markdown("description: Reviews code: carefully \nmode: subagent", "One.\nTwo.");
  const box = setUp({ [`${AGENTS}/a.md`]: `\uFEFF${text.replaceAll("\n", "\r\n")}` });
  expect(box.agent("a")).toMatchObject({ description: "Reviews code: carefully", bodyLines: 2, findings: [] });
});

test("finds the companions that may name an agent", () => {
  const box = setUp({
    [CONFIG]: {},
    "project/AGENTS.md": "Ask @docs.",
    "project/.opencode/commands/ship.md": markdown("description: Ships."),
    [`${GLOBAL}/skills/pdf/SKILL.md`]: markdown("description: Reads PDFs."),
  });
  const found = box
    .scan()
    .companions.map(({ kind, name, scope, description }) => `${kind} ${name} ${scope} ${description}`);
  expect(found.sort()).toEqual([
    "command ship project Ships.",
    "memory AGENTS.md project ",
    "settings opencode.json project ",
    "skill pdf user Reads PDFs.",
  ]);
});
