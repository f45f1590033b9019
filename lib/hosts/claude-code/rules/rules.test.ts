import { describe, expect, test } from "vitest";
import { applyReplacements, buildOverlay } from "@/lib/model/changes/edit";
import { createScanner } from "@/lib/scan/scanner";
import { agentFile, sandbox, scanOf } from "@/lib/testing/sandbox";

const shortId = ({ rule }) => rule.replace("claude-code/", "");
const withKeys = (keys) => agentFile("a", "Does a.", "Go.", `${keys}\n`);

function findingsIn(files, options = {}) {
  const box = sandbox(Object.fromEntries(Object.entries(files).map(([file, text]) => [`root/${file}`, text])));
  return scanOf(box, { dir: box.at("root"), ...options }).findings;
}

function findingsOn(text) {
  return findingsIn({ "agents/a.md": text }).filter((finding) => shortId(finding) !== "missing-origin");
}

describe("on the recorded files", () => {
  function fixedTogether(pick) {
    const box = sandbox();
    box.layOut("claude-code/parse", "root");
    const scanner = createScanner({ dir: box.at("root") }, box.environment);
    const before = scanner.scan();
    const edits = pick(before).flatMap((finding) => finding.fix?.edits ?? []);
    return { before, after: scanner.scan(buildOverlay(edits, scanner.context().disk)) };
  }

  test("every file that does not load has a blocking finding, and loads once repaired", () => {
    const blocking = (scan) =>
      scan.agents
        .filter(({ status }) => status === "not-loaded")
        .flatMap(({ findings }) => findings.filter(({ severity }) => severity === "blocking"));
    const { after } = fixedTogether(blocking);
    expect(after.agents.filter(({ status }) => status !== "active").map(({ file }) => file)).toEqual([
      "README.md",
      "f-empty.md",
      "v-hooks.md",
    ]);
  });

  test("each fix cures its finding", () => {
    const keyOf = ({ path, rule }) => `${path} ${rule}`;
    const firstFixes = (scan) => scan.agents.flatMap(({ findings }) => findings.find(({ fix }) => fix) ?? []);
    const { before, after } = fixedTogether(firstFixes);
    const count = (scan, finding) => scan.findings.filter((each) => keyOf(each) === keyOf(finding)).length;
    expect(firstFixes(before).length).toBeGreaterThan(70);
    for (const finding of firstFixes(before))
      expect(count(after, finding), keyOf(finding)).toBeLessThan(count(before, finding));
  });
});

test.each([
  ["model: claude-3-opus-latest", ["retired-model 4:8"], "model: opus"],
  ['model: "claude-sonnet-4-5[1m]" # big', ["retired-model 4:8"], 'model: "sonnet[1m]" # big'],
  ["model: claude-opus-4-5-20251101", ["deprecated-model 4:8"], "model: opus"],
  ["model: default", ["invalid-model 4:8"], "model: inherit"],
  ["model: gpt-4o", ["invalid-model 4:8"]],
  ["model: claude-sonnet-9", ["pinned-model 4:8"]],
  ["model: us.anthropic.claude-sonnet-4-20250514-v1:0", ["pinned-model 4:8"]],
  ["model: Sonnet[1m]", []],
  ["model: [sonnet]", ["invalid-value 4:8"]],
  ["tools: Read, MultiEdit, LS, Glob", ["dead-tool 4:14", "dead-tool 4:25"], "tools: Read, Edit, Glob"],
  ['tools: ["TodoRead", "Read", "Task(a)"]', ["dead-tool 4:10", "renamed-tool 4:30"], 'tools: ["Read", "Agent(a)"]'],
  ["tools:\n  - bash\n  - BashOutput\n  - Read", ["dead-tool 5:5", "dead-tool 6:5"], "tools:\n  - Bash\n  - Read"],
  ['tools: "[Read, Bash]"', ["cannot-launch 4:8"], "tools: Read, Bash"],
  ["tools:\n  read: true\n  bash: false", ["no-tools 5:3"], "tools: Read"],
  ["tools: Read, mcp__*", ["dead-tool 4:14"]],
  ["disallowedTools: mcp__*", []],
  ["tools: ExitPlanMode\npermissionMode: plan", []],
  ["tools: Read, Agent(a, ghost)", ["missing-delegate 4:23"]],
  ["allowedTools: Read", ["ineffective-field 4:1"], "tools: Read"],
  ["allowed-tools: Bash\ntools: Read", ["ineffective-field 4:1"]],
  ["disabled: true", ["ineffective-field 4:1"]],
  ["enabled: true\nmodel: opus", ["ineffective-field 4:1"], "model: opus"],
  ["max_turns: 3", ["unknown-field 4:1"], "maxTurns: 3"],
  ["observer: x\norigin: me\neffort: 5\nbackground: true", []],
  ["color: Red\nmaxTurns: 0", ["invalid-value 4:8", "invalid-value 5:11"], "color: red\nmaxTurns: 0"],
  ["hooks:\n  Stop: ./done.sh", ["invalid-value 5:3"]],
  ["skills: [simplify, other:thing]", []],
  ["skills: [gone]", ["missing-skill 4:10"]],
])("%j gives %j", (keys, expected, fixed = keys) => {
  const findings = findingsOn(withKeys(keys));
  expect(findings.map((finding) => `${shortId(finding)} ${finding.line}:${finding.column}`)).toEqual(expected);
  expect(
    applyReplacements(
      withKeys(keys),
      findings.flatMap(({ fix }) => fix?.edits ?? []),
    ),
  ).toBe(withKeys(fixed));
});

test("an unknown key names the nearest real one", () => {
  expect(findingsOn(withKeys("modle: opus\ncolour: red")).map(({ message }) => message.split(". ")[1])).toEqual([
    "Did you mean model?",
    "Did you mean color?",
  ]);
});

test("the config adds newer tools and models", () => {
  const config = JSON.stringify({ tools: ["Teleport"], models: ["saga"] });
  expect(
    findingsIn({
      "agents/a.md": withKeys("tools: Teleport\nmodel: saga\norigin: me"),
      "stocktake/config.json": config,
    }),
  ).toEqual([]);
});

test("a file that is not UTF-8 loads, with a warning at the first lost character", () => {
  expect(findingsOn(Buffer.from(agentFile("a", "Does a.", "Un café."), "latin1"))).toMatchObject([
    { rule: "claude-code/not-utf-8", line: 6, column: 7 },
  ]);
});

test("UTF-16 without a mark is explained, and no repair is offered", () => {
  expect(findingsOn(Buffer.from(agentFile("a"), "utf16le"))).toMatchObject([
    { severity: "blocking", message: expect.stringContaining("Save it as UTF-8"), fix: null },
  ]);
});

test("broken YAML in a plugin says what loads instead", () => {
  const [finding] = findingsIn({ ".claude-plugin/plugin.json": "{}", "agents/a.md": agentFile("a", '"a "b" c"') });
  expect(finding).toMatchObject({ severity: "blocking", message: expect.stringContaining("loads with every tool") });
});

describe("origin", () => {
  const folder = (having, lacking) =>
    Object.fromEntries(
      Array.from({ length: having + lacking }, (_, index) => [
        `agents/a${index}.md`,
        agentFile(`a${index}`, "A.", "Go.", `model: opus\n${index < having ? "origin: me\n" : ""}`),
      ]),
    );

  test.each([
    [0, 3, false, ["info"]],
    [1, 2, false, ["info"]],
    [3, 2, false, ["warning", "warning"]],
    [0, 2, true, ["blocking", "blocking"]],
  ])("%i with and %i without, strict %s: %j", (having, lacking, strict, severities) => {
    expect(findingsIn(folder(having, lacking), { strict }).map(({ severity }) => severity)).toEqual(severities);
  });
});

test("--strict blocks on conventions, but not on version and author", () => {
  const findings = findingsIn(
    { "agents/a.md": agentFile("B", "B.", "Go.", "level: 1\nversion: 1\nauthor: me\n") },
    { strict: true },
  );
  expect(findings.filter(({ severity }) => severity === "blocking").map(shortId)).toEqual([
    "missing-model",
    "missing-origin",
    "name-mismatch",
    "name-style",
    "unknown-field",
  ]);
});
