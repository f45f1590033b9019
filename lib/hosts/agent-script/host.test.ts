import { describe, expect, test } from "vitest";
import { sandbox, scanOf } from "@/lib/testing/sandbox";
import { scanScript } from "./testing/scripts";

const FILE = "force-app/main/default/aiAuthoringBundles/Library_Desk/Library_Desk.agent";
const SMALL = 'subagent a:\n  description: "Does a"\n';

function library() {
  const box = sandbox();
  box.layOut("agent-script/library", "project");
  return box;
}

const scriptsIn = (scan) => scan.agents.filter(({ host }) => host === "agent-script");

describe("a block as an agent", () => {
  test("has its routing text, its instructions by line, and its bindings", () => {
    const box = library();
    const scan = scanOf(box, { dir: box.at("project") });
    expect(scan.findings).toEqual([]);
    expect(scan.agents.map(({ name }) => name)).toEqual(["reception", "loans", "rooms"]);
    expect(scan.agents[1]).toMatchObject({
      file: FILE,
      scope: "project",
      root: box.at("project"),
      listingLine: "loans: Lists and renews borrowed books",
      descriptionLines: { start: 33, end: 33 },
      grant: { kind: "only", tools: ["@actions.list_loans"] },
      bodyLines: 4,
      body: [
        { firstLine: 45, text: "Ask for the card number.\nOnly report loans that you are more than 80% sure of." },
        { firstLine: 48, text: "Say that {!@variables.overdue} books are late.\nif they ask, explain the fine." },
      ],
    });
    expect(scan.agents[2].excerpt.text).toMatch(/^# Study rooms.*free room."$/s);
  });

  test("keeps its id and its hash while others change", () => {
    const box = sandbox();
    const before = scanScript(SMALL, {}, box).agent("a");
    const after = scanScript(`topic b:\n  label: "B"\n\n${SMALL}`, {}, box).agent("a");
    expect([after.id, after.sha256]).toEqual([before.id, before.sha256]);
    expect(scanScript(SMALL.replace("Does", "Did"), {}, box).agent("a").sha256).not.toBe(before.sha256);
  });

  test("has an id of its own among namesakes", () => {
    const box = sandbox({ "project/Other.agent": SMALL });
    expect(new Set(scanScript(SMALL + SMALL, {}, box).agents.map(({ id }) => id)).size).toBe(3);
  });

  test("owns the findings in its span", () => {
    const scan = scanScript(`${SMALL}topic b:\n  after_reasoning:\n    transition to @topic.c\n`);
    expect(scan.agent("b").findings.map(({ rule }) => rule)).toEqual(["ASV-STR-011"]);
  });
});

describe("where files are found", () => {
  test("in the Salesforce project around the working directory, under the root that naming it gives", () => {
    const box = library();
    box.write("project/.sfdx/copy/Old.agent", SMALL);
    box.write("project/.claude/settings.json", "{}");
    const named = scriptsIn(scanOf(box, { dir: box.at("project") }));
    box.environment.cwd = box.at("project/force-app");
    expect(named).toHaveLength(3);
    expect(scriptsIn(scanOf(box))).toEqual(named);
    expect(scriptsIn(scanOf(box, { dir: box.at("project", FILE) }))).toEqual(named);
  });

  test("not in the depths of another kind of project", () => {
    const box = sandbox({ "project/.claude/settings.json": "{}", "project/src/A.agent": SMALL });
    expect(scriptsIn(scanOf(box))).toEqual([]);
    expect(scriptsIn(scanOf(box, { dir: box.at("project") }))).toEqual([]);
  });

  test("in a folder that is called agents, or holds one", () => {
    const box = sandbox({ "set/agents/A.agent": SMALL, "set/more/B.agent": SMALL });
    const filesIn = (dir) => scanOf(box, { dir: box.at(dir) }).agents.map(({ file }) => file);
    expect(filesIn("set/agents")).toEqual(["A.agent"]);
    expect(filesIn("set")).toEqual(["agents/A.agent", "more/B.agent"]);
  });

  test("a file that is too big is named, and the rest is read", () => {
    const scan = scanScript(SMALL, {}, sandbox({ "project/Big.agent": "#".repeat(2 ** 20 + 1) }));
    expect(scan.unreadable).toMatchObject([{ file: "Big.agent", reason: "too-big" }]);
    expect(scan.agents).toHaveLength(1);
  });
});

describe("how a file is saved", () => {
  const text = library().read(`project/${FILE}`);

  test("CRLF and a BOM change nothing", () => {
    const summaryOf = ({ agents, findings }) => [findings, agents.map(({ sha256, bodyLines }) => [sha256, bodyLines])];
    expect(summaryOf(scanScript(`\uFEFF${text.replaceAll("\n", "\r\n")}`))).toEqual(summaryOf(scanScript(text)));
  });

  test.each([
    [Buffer.from(`\uFEFF${text}`, "utf16le"), "UTF-16"],
    [Buffer.from(`${text}# café`, "latin1"), "not UTF-8"],
    [text.replaceAll("\n", "\r"), "carriage return"],
  ])("another encoding or line end is named (%#)", (bytes, cause) => {
    expect(scanScript(bytes).of("agent-script/syntax")[0].message).toContain(cause);
  });
});

test("agentfabric gets the syntax check alone", () => {
  const scan = scanScript(`# @dialect: AGENTFABRIC=1.0\n${SMALL}  broken line here\n`);
  expect(scan.findings.map(({ rule }) => rule)).toEqual(["agent-script/syntax"]);
  expect([scan.agents, scan.notChecked, scan.outcome("ASV-STR-003")]).toEqual([[], [], "not-applicable"]);
});
