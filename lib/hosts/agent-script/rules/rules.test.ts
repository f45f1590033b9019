import { describe, expect, test } from "vitest";
import { scanScript } from "../testing/scripts";
import * as example from "./examples";
import { agentScriptRules } from "./rules";

const { action, agent, COUNTER, offering, subagent, under, withAction, withBinding, withConnection, withHook } =
  example;
const exampleOf = (rule, kind) => rule.examples[kind]["Desk.agent"];
const severitiesOf = (id, text, options) =>
  scanScript(text, options)
    .of(`ASV-${id}`)
    .map(({ severity }) => severity);

const TRANSITION = "go_on: @utils.transition to @subagent.parcels";
const REQUIRED = { lines: under("inputs:", under("code: string", "is_required: True")) };
const RUNNING = under("before_reasoning:", "run @actions.find");

test("the catalog is complete, and in the report's groups", () => {
  const countOf = (area) => agentScriptRules.filter(({ id }) => id.startsWith(`ASV-${area}-`)).length;
  expect(["STR", "CFG", "CON", "ORG", "RUN", "QLT"].map(countOf)).toEqual([21, 7, 3, 7, 26, 5]);
  const moved = agentScriptRules.filter(({ id, group }) => id.includes("RUN") && group === "Structure");
  expect(moved.map(({ id }) => id)).toEqual(["ASV-RUN-009", "ASV-RUN-010", "ASV-RUN-021"]);
});

describe.each(agentScriptRules)("$id", (rule) => {
  test("has a passing example that nothing blocks", () => {
    const { findings } = scanScript(exampleOf(rule, "passing"));
    expect(findings.filter(({ severity }) => severity === "blocking")).toEqual([]);
  });

  test("treats topic like subagent", () => {
    const linesIn = (text) => scanScript(text).findings.map((finding) => [finding.rule, finding.line]);
    const text = exampleOf(rule, "failing").replace("start_agent main", "subagent main");
    expect(linesIn(text.replaceAll("subagent", "topic"))).toEqual(linesIn(text));
  });
});

test.each(["STR-001", "STR-002", "STR-018", "CON-002", "RUN-003", "RUN-004", "RUN-006", "RUN-015", "RUN-016"])(
  "the fix of %s leaves no finding",
  (id) => {
    const rule = agentScriptRules.find((each) => each.id === `ASV-${id}`);
    const scan = scanScript(exampleOf(rule, "failing"));
    expect(scanScript(scan.after(scan.of(rule.id)[0].fix.edits)).findings).toEqual([]);
  },
);

test.each([
  ["STR-003", agent().replace(/system:\n.*\n/, ""), ["warning"]],
  ["STR-015", withHook("if a:\n  run @actions.a\nelse if b:\n  run @actions.b"), ["info"]],
  ["CFG-001", agent({ identity: 'agent_name: "Desk"' }), ["warning"]],
  ["CON-001", withConnection(example.route().replace(/\nescalation.*/, "")), ["warning"]],
  ["CON-001", withConnection('escalation_message: "One moment."'), []],
  ["RUN-004", withBinding(TRANSITION, 'label: "On"'), ["info"]],
])("%s blocks only under --strict where the compiler has moved on (%#)", (id, text, severities) => {
  expect(severitiesOf(id, text)).toEqual(severities);
  expect(severitiesOf(id, text, { strict: true })).toEqual(["blocking"]);
});

test.each([
  ["STR-001", example.withInstructions("| One\n\t\t\t\ttwo\n\t"), 0],
  ["STR-002", withHook('if a == TRUE or a == "true":\n  set @variables.a = false'), 2],
  ["STR-003", `${under("start_agent a:", under("system:", 'instructions: "x"'))}\nconfig:\n`, 1],
  ["STR-006", agent({ variables: `a_: string\n_a: string\n${"a".repeat(81)}: string\n{{a}}: string` }), 3],
  [
    "STR-010",
    example.withInstructions("| {!@variables.a}\n  {!@variables.constructor} @variables.c\n# @variables.d"),
    2,
  ],
  ["STR-011", `${withHook("transition to @topic.main # not @topic.gone")}`, 0],
  ["STR-016", withHook("if a:\n  if b:\n    run c\n  else:\n    run d"), 1],
  ["STR-020", withBinding("a: @utils.setVariables", "with a=..., b=...", "set @variables.count = ..."), 1],
  ["STR-021", withAction({ outputs: "model: string" }), 1],
  ["CFG-002", agent({ kind: `${example.EMPLOYEE}\ndefault_agent_user: None` }), 0],
  ["CFG-002", agent({ kind: 'agent_type: "einsteinsdr"' }), 0],
  ["CFG-002", agent({ kind: 'agent_type: "Robot"' }), 1],
  ["CFG-002", agent({ more: under("access:", 'default_agent_user: "a@acme.test"') }), 1],
  ["CFG-004", agent({ kind: 'default_agent_user: "a#b@acme.test"' }), 0],
  ["CFG-005", example.withConfig('role: ""\ncompany:\nagent_version: 2'), 2],
  ["CFG-007", agent({ kind: 'default_agent_user: "{{name}}@Example.com"' }), 1],
  ["CON-002", withConnection(example.route("To_Queue")).replace("messaging", "slack"), 0],
  ["RUN-001", withHook("set @variables.a = []", "a: mutable list[string] = []"), 1],
  ["RUN-007", withAction(REQUIRED, offering(under("a: @actions.find", 'with code="x"'))), 0],
  ["RUN-007", withAction(REQUIRED, offering("a: @actions.find")), 1],
  ["RUN-014", agent({ block: RUNNING, more: under("subagent b:", action()) }), 1],
  [
    "RUN-021",
    withHook("set @variables.count = @variables.count - 1\nif @variables.count is None:\n  run a", COUNTER),
    1,
  ],
  ["RUN-024", withHook('if @system_variables.user_input contains "a" or a == "endswith":\n  run a'), 0],
  [
    "QLT-002",
    withAction({ lines: 'description: "Finds"' }, offering(under("a: @actions.find", 'description: "Finds"'))),
    0,
  ],
  ["QLT-003", agent({ more: `${subagent("a", "Turns alerts on")}\n${subagent("b", "Turns alerts off")}` }), 0],
  [
    "QLT-003",
    agent({ more: `${subagent("a", "荷物の配送状況を調べる")}\n${subagent("b", "荷物の配送状況を調べる。")}` }),
    1,
  ],
  ["QLT-004", withAction({ name: "refund" }, RUNNING.replace("find", "refund")), 0],
])("%s (%#)", (id, text, count) => {
  expect(severitiesOf(id, text)).toHaveLength(count);
});

test("RUN-026 takes a Lightning date for the plain value that it is", () => {
  const outputs = under("due: object", 'complex_data_type_name: "lightning__dateType"');
  const text = withAction({ outputs }, `${RUNNING}\n    set @variables.due = @outputs.due`, "due: mutable date");
  expect(severitiesOf("RUN-026", text)).toEqual([]);
  expect(severitiesOf("RUN-026", text.replace("dateType", "recordInfoType"))).toEqual(["warning"]);
});

test("RUN-014 tells its three cases apart", () => {
  const runs = under("after_reasoning:", "run @actions.draft", "run @actions.offer", "run @actions.other");
  const scan = scanScript(agent({ block: `${action()}\n  draft:\n${offering("offer: @actions.find")}\n${runs}` }));
  expect(scan.of("ASV-RUN-014").map(({ message }) => message)).toEqual([
    expect.stringContaining("has no target"),
    expect.stringContaining("is a binding"),
    expect.stringContaining('It can run "find"'),
  ]);
});

test("a binding cannot offer another block's action, and a near name is suggested", () => {
  const undefinedIn = (text) => scanScript(text).of("agent-script/undefined-action");
  expect(
    undefinedIn(agent({ block: offering("a: @actions.find"), more: under("subagent b:", action()) })),
  ).toHaveLength(1);
  expect(undefinedIn(withAction({}, offering("a: @actions.finds")))[0].message).toContain('Did you mean "find"?');
});

test("a finding has its column, and a near name is suggested", () => {
  const [finding] = scanScript(example.withInstructions("| Try {!@variables.counts}", COUNTER)).findings;
  expect(finding).toMatchObject({ line: 12, column: 15, message: expect.stringContaining('Did you mean "count"?') });
});

test("syntax errors past the first hundred are counted", () => {
  expect(scanScript("?\n".repeat(150)).of("agent-script/syntax").at(-1).message).toMatch(/^50 more/);
});

test("a check with nothing to look at is not applicable", () => {
  const scan = scanScript(agent());
  expect([scan.outcome("ASV-CON-001"), scan.outcome("ASV-STR-004")]).toEqual(["not-applicable", "passed"]);
});

describe("accepting a warning", () => {
  const comment = "# accept ASV-RUN-010: tried in our org";
  const twice = withAction({}, `${RUNNING}\n${RUNNING.replace("before", "after")}`);

  test.each([
    ["on its line", twice.replace("run @actions.find", `$& ${comment}`), 1],
    ["above its line", twice.replace("    run", `    ${comment}\n    # more\n$&`), 1],
    ["above a line that holds it", twice.replace("start_agent", `${comment}\n$&`), 2],
    ["at the top of the file", `${comment}\n${twice}`, 2],
    ["on another line", twice.replace("state: string", `$& ${comment}`), 0],
    ["without a reason", `# accept ASV-RUN-010: ...\n${twice}`, 0],
    ["for another rule", `${comment.replace("010", "009")}\n${twice}`, 0],
  ])("%s", (_, text, count) => {
    const scan = scanScript(text);
    expect(scan.checklists[0].accepted.map(({ because }) => because)).toEqual(Array(count).fill("tried in our org"));
    expect(scan.of("ASV-RUN-010")).toHaveLength(2 - count);
  });

  test("never lifts a blocking finding", () => {
    expect(severitiesOf("STR-011", `# accept ASV-STR-011: soon\n${withHook("transition to @topic.b")}`)).toHaveLength(
      1,
    );
  });
});
