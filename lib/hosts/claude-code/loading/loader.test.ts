import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { agentFile, sandbox, scanOf } from "@/lib/testing/sandbox";
import { loadAgent, loadPluginAgent } from "./loader";

function recordedCases() {
  const box = sandbox();
  box.layOut("claude-code/parse", "root");
  const agents = new Map(scanOf(box, { dir: box.at("root") }).agents.map((agent) => [agent.file, agent]));
  return Object.entries(JSON.parse(box.read("root/expected.json"))).map(([file, host]) => ({
    file,
    host,
    agent: agents.get(file),
  }));
}

function onlyAgent(content) {
  const box = sandbox({ "root/agents/a.md": content });
  return scanOf(box, { dir: box.at("root") }).agents[0];
}

describe("against what Claude Code did with the recorded files", () => {
  const cases = recordedCases();

  test("the same files load, with the same listing line", () => {
    expect(cases).toHaveLength(217);
    for (const { file, host, agent } of cases) expect(agent?.listingLine ?? undefined, file).toBe(host.listingLine);
  });

  test("the same agents cannot launch", () => {
    for (const { file, host, agent } of cases.filter((each) => "launched" in each.host)) {
      expect(
        agent.findings.some(({ rule }) => rule === "claude-code/cannot-launch"),
        file,
      ).toBe(!host.launched);
    }
  });

  test("the same tools are granted", () => {
    // These depend on the session: which servers answered, the platform, and whether search goes through Bash.
    const isSettled = (tool) => !/^(mcp__.*|LSP|PowerShell|ListMcpResourcesTool)$/.test(tool);
    for (const { file, host, agent } of cases.filter((each) => each.host.launched)) {
      if (agent.grant.kind === "all") {
        if (agent.grant.except.length === 0) expect(host.runtimeTools, file).toBe("ALL");
        for (const tool of agent.grant.except) expect(host.runtimeTools, file).not.toContain(tool);
        continue;
      }
      const { tools } = agent.grant;
      const held = tools.filter((tool) => isSettled(tool) && !(tools.includes("Bash") && /^(Grep|Glob)$/.test(tool)));
      expect(held.toSorted(), file).toEqual(host.runtimeTools.filter(isSettled));
    }
  });
});

test.each([
  ["description: Reads.\ntools: , Read", "- a: Reads. (Tools: Read)"],
  ["description: , Reads.\n, tools: Read", "- a: , Reads. (Tools: All tools)"],
  ["description: Reads.\ntools:\t[Read]", "- a: Reads. (Tools: Read)"],
  ["description: Reads.\n...\ntools: Read", null],
])("Claude Code lists %j as %j", (yaml, listingLine) => {
  expect(onlyAgent(`---\nname: a\n${yaml}\n---\nBody.\n`).listingLine).toBe(listingLine);
});

describe("lines", () => {
  test("are the file's, also after the host's repair and with CRLF", () => {
    const text = "---\nname: a\ndescription: Use when: asked\ntools:\n  - Read\n---\n\n\n  First.\nLast.\n\n";
    const agent = onlyAgent(`\uFEFF${text.replaceAll("\n", "\r\n")}`);
    expect(agent.fields.map(({ name, line }) => [name, line])).toEqual([
      ["name", 2],
      ["description", 3],
      ["tools", 4],
    ]);
    expect(agent.descriptionLines).toEqual({ start: 3, end: 3 });
    expect(agent.body).toMatchObject([{ firstLine: 9, text: "  First.\nLast." }]);
  });

  test("of a YAML error point at the line at fault, not at a block scalar that the repair broke", () => {
    expect(loadAgent("---\nname: a\ndescription: |\n  One.\n  Two.\ntools: *\n---\n").skip).toMatchObject({
      cause: "invalid-yaml",
      line: 6,
    });
  });
});

test.each([
  ["tools: Read, Bash", { kind: "listed", form: "bare-csv" }],
  ['tools: ["Read"]', { kind: "listed", form: "json-list" }],
  ["tools:\n  - Read", { kind: "listed", form: "yaml-list" }],
  ["tools: []", { kind: "listed", items: [] }],
  ["tools: *", { kind: "unrestricted" }],
  ["tools:\n  read: true", { kind: "unparsable" }],
  ["tools: [Read, Bash", { kind: "unparsable" }],
  ["tools:Read", { kind: "unparsable" }],
])("%j is reported as %j", (tools, expected) => {
  expect(onlyAgent(agentFile("a", "Does a.", "Go.", `${tools}\n`)).tools).toMatchObject(expected);
});

describe("limits", () => {
  const bomb = Array.from(
    { length: 9 },
    (_, level) => `l${level + 1}: &l${level + 1} [${Array(9).fill(`*l${level}`)}]\n`,
  );

  test.each([
    ["an alias bomb", `l0: &l0 [x]\n${bomb.join("")}`, "100 alias expansions"],
    ["endless keys", "k: v\n".repeat(20_000), "25,000 YAML keys and values"],
    ["deep brackets", `x: ${"[".repeat(100_000)}\n`, "64 levels"],
    ["deep indentation", Array.from({ length: 80 }, (_, depth) => `${" ".repeat(depth)}k:\n`).join(""), "64 levels"],
  ])("%s is not loaded, and the limit is named", (_, yaml, limit) => {
    const { skip } = loadAgent(agentFile("a", "Does a.", "Go.", yaml));
    expect(skip).toMatchObject({ cause: "over-limit", message: expect.stringContaining(limit) });
  });

  test("a description with many colons is not nesting", () => {
    const description = `${"step: ".repeat(200)}done`;
    expect(loadAgent(agentFile("a", description)).description).toBe(description);
  });
});

test("keys such as __proto__ are only keys", () => {
  const agent = onlyAgent(agentFile("constructor", "Does a.", "Go.", "__proto__: x\ntools: toString, Read\n"));
  expect(agent).toMatchObject({ status: "active", grant: { tools: ["Read"] } });
  expect(agent.fields[2]).toMatchObject({ name: "__proto__", value: "x" });
});

test("in a plugin, any text loads under some name", () => {
  const piece = fc.constantFrom(
    "---",
    "\n",
    "name: ",
    "description: ",
    "tools:",
    '"',
    "[",
    "{",
    "- ",
    "*",
    "&",
    "\t",
    "a",
    ": ",
    "|",
    "#",
  );
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 30 }), (pieces) => {
      const { listingLine } = loadPluginAgent(`---\n${pieces.join("")}\n---\n`, {
        plugin: "kit",
        subfolders: [],
        stem: "a",
      });
      expect(listingLine).toMatch(/^- kit:/);
    }),
    { numRuns: 500 },
  );
});
