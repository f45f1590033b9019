import { describe, expect, test } from "vitest";
import { sandbox } from "@/lib/testing/sandbox";
import { scanScript } from "../testing/scripts";
import { action, agent, route, SERVICE, withConnection } from "./examples";
import { orgRules } from "./org";

const USER = {
  Username: "desk@acme.test",
  IsActive: true,
  UserType: "Standard",
  Profile: { Name: "Einstein Agent User" },
};
const ROWS = {
  User: [{ attributes: {}, ...USER }],
  PermissionSetAssignment: ["AgentforceServiceAgentUser", "Desk_Access"].map((Name) => ({ PermissionSet: { Name } })),
  PermissionSet: [{ Id: "0PS1", Name: "Desk_Access" }],
  ApexClass: [
    { Id: "01p1", Name: "Finder", NamespacePrefix: null },
    { Id: "01p2", Name: "Auditor", NamespacePrefix: "acme" },
  ],
  SetupEntityAccess: [{ SetupEntityId: "01p1" }],
  FlowDefinitionView: [
    { ApiName: "Find", ActiveVersionId: "3011" },
    { ApiName: "To_Queue", ActiveVersionId: "3012" },
    { ApiName: "Draft", ActiveVersionId: null },
    { ApiName: "Route", NamespacePrefix: "acme", ActiveVersionId: "3013" },
  ],
};
/** Calls a Flow and an Apex class, and hands over through a Flow. */
const BUSY = withConnection(route(), { block: `${action()}\n${action({ name: "b", target: "apex://Finder.run" })}` });

function answering(rows, defaultOrg = "own") {
  return `
    const soql = args[3] ?? "";
    const records = soql.includes("nobody@") ? [] : ${JSON.stringify({ ...ROWS, ...rows })}[/FROM (\\w+)/.exec(soql)?.[1]];
    const result = args[0] === "config" ? [{ name: "target-org", value: ${JSON.stringify(defaultOrg)} }] : { records };
    console.log(JSON.stringify({ status: 0, result }));`;
}

function boxWith(script, variables = {}) {
  const box = sandbox({ calls: "" });
  const log = `require("fs").appendFileSync(${JSON.stringify(box.at("calls"))}, JSON.stringify(args) + "\\n");`;
  box.standIn("sf", `const args = process.argv.slice(2);\n${log}\n${script}`);
  Object.assign(box.environment.variables, variables);
  return { ...box, calls: () => box.read("calls").split("\n").filter(Boolean).map(JSON.parse) };
}

const scanWith = (box, text = BUSY, org = "dev") => scanScript(text, { hostFlags: { org } }, box);
const outcomesOf = (scan) => orgRules.map(({ id }) => scan.outcome(id));

describe("examples", () => {
  const box = boxWith(answering({}));
  test.each(orgRules)("$id", ({ id, severity, examples }) => {
    expect(scanWith(box, examples.failing["Desk.agent"]).outcome(id)).toBe(severity);
    expect(scanWith(box, examples.passing["Desk.agent"]).outcome(id)).toBe("passed");
  });

  test("a Flow is found behind its namespace", () => {
    const calling = (target) => scanWith(box, agent({ block: action({ target }) })).outcome("ASV-ORG-004");
    expect(["flow://acme__Route", "flow://other__Route"].map(calling)).toEqual(["passed", "blocking"]);
    expect(box.calls().at(-1)[3]).toContain("'Route'");
  });

  test("FORCE_COLOR does not reach sf", () => {
    const painting = `if (process.env.FORCE_COLOR === "1") process.exit(1);${answering({})}`;
    const scan = scanWith(boxWith(painting, { FORCE_COLOR: "1" }));
    expect(outcomesOf(scan)).toEqual(outcomesOf(scanWith(box)));
  });

  test("a class is found behind its namespace", () => {
    const calling = (target) => scanWith(box, agent({ block: action({ target }) })).outcome("ASV-ORG-006");
    expect(["apex://acme.Auditor", "apex://other.Auditor"].map(calling)).toEqual(["passed", "blocking"]);
  });
});

describe("which org", () => {
  const asked = (box) => box.calls().at(-1).slice(-3);

  test("none unless one is asked for, and then nothing has passed", () => {
    const box = boxWith(answering({}), { SF_TARGET_ORG: "dev" });
    expect(outcomesOf(scanScript(BUSY, {}, box))).toEqual(Array(7).fill("not-checked"));
    expect(box.calls()).toEqual([]);
  });

  test.each([
    [undefined, { AGENTSCRIPT_VALIDATION_ORG: "env" }, "env"],
    ["flag", { AGENTSCRIPT_VALIDATION_ORG: "env" }, "flag"],
    ["default", { SF_TARGET_ORG: "sf" }, "sf"],
    ["default", {}, "own"],
  ])("--org %s with %j", (org, variables, expected) => {
    const box = boxWith(answering({}), variables);
    scanScript(agent({ kind: SERVICE }), { hostFlags: { org } }, box);
    expect(asked(box)).toEqual(["-o", expected, "--json"]);
  });

  test("a CLI without a default is a warning", () => {
    const [finding] = scanWith(boxWith(answering({}, null)), BUSY, "default").of("ASV-ORG-001");
    expect(finding).toMatchObject({ severity: "warning", message: expect.stringContaining("no default org") });
  });

  test("an alias with a leading dash is never passed on", () => {
    const box = boxWith(answering({}));
    expect(scanWith(box, BUSY, "--help").of("ASV-ORG-001")[0].message).toContain("dash");
    expect(box.calls()).toEqual([]);
  });
});

describe("answers", () => {
  test("a sound org passes, and a rescan asks nothing again", () => {
    const box = boxWith(answering({}));
    const scan = scanWith(box);
    expect(outcomesOf(scan)).toEqual(Array(7).fill("passed"));
    scan.scanner.scan();
    expect(box.calls()).toHaveLength(6);
  });

  test("no rows", () => {
    const scan = scanWith(boxWith(answering({ User: [], ApexClass: [], FlowDefinitionView: [] })));
    const [blocking, unchecked] = ["blocking", "not-checked"];
    expect(outcomesOf(scan)).toEqual([blocking, unchecked, unchecked, blocking, unchecked, blocking, blocking]);
  });

  test.each([
    [{ IsActive: false }, "is inactive"],
    [{ UserType: "AutomatedProcess" }, "Automated Process"],
    [{ Profile: { Name: "Admin" } }, '"Admin"'],
    [{ Profile: null }, "no profile"],
  ])("a user with %j blocks", (change, cause) => {
    const scan = scanWith(boxWith(answering({ User: [{ ...USER, ...change }] })), agent({ kind: SERVICE }));
    expect(scan.findings).toMatchObject([{ severity: "blocking", message: expect.stringContaining(cause) }]);
  });

  test("an assignment without its permission set counts for nothing", () => {
    const scan = scanWith(boxWith(answering({ PermissionSetAssignment: [{ PermissionSet: null }] })));
    expect(scan.of("ASV-ORG-002")).toHaveLength(3);
  });

  test("a sample user is not looked up", () => {
    const box = boxWith(answering({}));
    const scan = scanWith(box, agent({ kind: SERVICE.replace("acme.test", "example.com") }));
    expect([scan.outcome("ASV-ORG-001"), box.calls()]).toEqual(["not-checked", []]);
  });

  test("a name stays inside its SOQL string", () => {
    const box = boxWith(answering({}));
    scanWith(box, agent({ kind: String.raw`default_agent_user: "o'neil\\$HOME\n@acme.test"` }));
    expect(box.calls()[0][3]).toContain(String.raw`Username = 'o\'neil\\$HOME\n@acme.test' LIMIT 1`);
  });
});

describe("an sf that does not answer", () => {
  const UNANSWERED = ["warning", "not-checked", "not-checked", "warning", "not-checked", "warning", "warning"];

  test.each([
    ['console.log(JSON.stringify({ message: "Session expired" })); process.exit(1);', "Session expired"],
    ['console.log("Update available");', "not JSON"],
    ["console.log(JSON.stringify({ result: { records: [7] } }));", "unknown shape"],
  ])("warns, and never passes or blocks: %s", (script, cause) => {
    const scan = scanWith(boxWith(script));
    expect(outcomesOf(scan)).toEqual(UNANSWERED);
    expect(scan.findings.filter(({ message }) => !message.includes(cause))).toEqual([]);
  });

  test("is waited for once when it hangs", () => {
    const box = boxWith("setInterval(() => {}, 1000);", { AGENT_STOCKTAKE_SF_TIMEOUT_MS: "500" });
    const scan = scanWith(box);
    expect(outcomesOf(scan)).toEqual(UNANSWERED);
    expect(scan.of("ASV-ORG-007")[0].message).toContain("within 0.5 s");
    expect(box.calls().length).toBeLessThanOrEqual(1);
  });

  test("is named when it is not installed", () => {
    expect(scanWith(sandbox()).of("ASV-ORG-001")[0].message).toContain("not on PATH");
  });
});
