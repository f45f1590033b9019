import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { bodyTextOf } from "@/lib/model/agents/agent";
import { sandbox } from "@/lib/testing/sandbox";
import { scanScript } from "../testing/scripts";
import { editor } from "./editor";

function edited(text, makeEdits) {
  const scan = scanScript(text);
  return scan.after(makeEdits(scan.agent("a"), scan.scanner.context()));
}

const reasoning = (instructions) => `topic a:\n  reasoning:\n    instructions:${instructions}\n`;
const replaced = (text, change) =>
  edited(text, (agent, context) => editor.replacePassage(agent, agent.body[0], change(agent.body[0].text), context));
const appended = (text, more) => edited(text, (agent, context) => editor.appendToBody(agent, more, context));

describe("setDescription", () => {
  test.each([
    ['topic a:\n\tdescription: "Old" # why\n', 'topic a:\n\tdescription: "Say \\"hi\\" now" # why\n'],
    ["topic a:\n  description:|\n    Old\n    text\n  b: 1", 'topic a:\n  description: "Say \\"hi\\" now"\n  b: 1'],
    ['topic a:\n  description:\n    "Old"\n', 'topic a:\n  description: "Say \\"hi\\" now"\n'],
    ["topic a: # first\n   b: 1\n", 'topic a: # first\n   description: "Say \\"hi\\" now"\n   b: 1\n'],
  ])("%j", (before, after) => {
    expect(edited(before, (agent, context) => editor.setDescription(agent, 'Say "hi"\nnow', context))).toBe(after);
  });
});

describe("replacePassage", () => {
  test("changes one line and leaves the others as they were", () => {
    const text = reasoning(" ->\n      |One\n        two\n\n      |\n      |  Three\n      run @actions.a");
    expect(replaced(text, (old) => old)).toBe(text);
    expect(replaced(text, (old) => old.replace("two", "2"))).toBe(text.replace("two", "2"));
    expect(replaced(text, (old) => `${old}\nFour`)).toBe(text.replace("Three", "Three\n      |  Four"));
  });

  test("keeps a string a string", () => {
    expect(replaced(reasoning(' "Old"'), () => 'A "b"\nc')).toBe(reasoning(' "A \\"b\\"\\nc"'));
  });

  test("refuses a passage that is no longer there", () => {
    const stale = (agent, context) => editor.replacePassage(agent, { ...agent.body[0], text: "Gone" }, "New", context);
    expect(() => edited(reasoning(' "Old"'), stale)).toThrow("has changed");
  });
});

describe("appendToBody", () => {
  test.each([
    [reasoning(" |\n       Old"), reasoning(" |\n       Old\n       New")],
    [reasoning(" ->\n     if a:\n       | Old"), reasoning(" ->\n     if a:\n       | Old\n     | New")],
    [reasoning(' "Old" # why'), reasoning(" -> # why\n      | Old\n      | New")],
    ["topic a:\n\treasoning:", "topic a:\n\treasoning:\n\t\tinstructions: ->\n\t\t\t| New"],
    ["topic a:\n  b: 1\n", "topic a:\n  b: 1\n  reasoning:\n    instructions: ->\n      | New\n"],
  ])("%j", (before, after) => {
    expect(appended(before, "New")).toBe(after);
  });

  test("refuses instructions that are a reference", () => {
    expect(() => appended(reasoning(" @variables.text"), "New")).toThrow("Desk.agent:3");
  });
});

test("whatever is written into instructions is read back as text", () => {
  const forms = [" |\n      One\n      two", " | One", " ->\n      | One\n        two\n\n      | three", ' "One"'];
  const lines = ["One", "two", "three", "", "  deep", "if a:", "# no", "| bar", "topic b:", 'say "\\"'];
  const texts = fc.array(fc.constantFrom(...lines), { minLength: 1 }).map((each) => each.join("\n"));
  const wordsOf = (text) => text.match(/\S+/g) ?? [];
  const property = fc.property(fc.constantFrom(...forms), texts, fc.boolean(), (form, text, appends) => {
    const before = reasoning(form);
    const scan = scanScript(appends ? appended(before, text) : replaced(before, () => text));
    const kept = appends ? bodyTextOf(scanScript(before).agent("a")) : "";
    expect([scan.agents.length, scan.of("agent-script/syntax")]).toEqual([1, []]);
    expect(wordsOf(bodyTextOf(scan.agent("a")))).toEqual(wordsOf(`${kept} ${text}`));
  });
  fc.assert(property, { numRuns: 150 });
});

describe("removals", () => {
  const box = sandbox();
  box.layOut("agent-script/library/force-app/main/default/aiAuthoringBundles/Library_Desk", "source");
  const text = box.read("source/Library_Desk.agent");
  const scan = scanScript(text);
  const removalsOf = (name, leaving = []) =>
    editor.removals(scan.agent(name), new Set(leaving), scan.scanner.context());

  test("names each line that leads to the block", () => {
    const [withBindings, alone] = removalsOf("rooms", [scan.agent("loans").id]);
    expect(alone.notes).toEqual([
      "Line 29, in reception, leads to rooms, and would lead nowhere.",
      "Line 57, in loans (which is leaving too), leads to rooms, and would lead nowhere.",
    ]);
    expect(scan.after(alone.edits)).toBe(text.slice(0, text.indexOf("\n# Study")));
    expect(scanScript(scan.after(withBindings.edits)).findings).toEqual([]);
  });

  test("with its bindings, leaves a sound file", () => {
    const [withBindings, alone] = removalsOf("loans");
    expect(scanScript(scan.after(alone.edits)).findings.map(({ rule }) => rule)).toEqual(["ASV-STR-011"]);
    const after = scan.after(withBindings.edits);
    expect(scanScript(after).findings).toEqual([]);
    expect(after).toContain('to study"\n\n# Study rooms');
  });

  test("takes an emptied actions: along, and names the prose that still mentions the binding", () => {
    const kept = "topic b:\n  reasoning:\n    instructions: | Use {!@actions.go}.\n";
    const small = scanScript(`${kept}    actions:\n      go: @subagent.a\n\ntopic a:\n  label: "A"`);
    const [{ edits, notes }] = editor.removals(small.agent("a"), new Set(), small.scanner.context());
    expect([small.after(edits), notes]).toEqual([
      kept.replace("{!@actions.go}", "go"),
      [expect.stringMatching(/^Line 3 still speaks of go/)],
    ]);
  });

  const GO = "transition to @subagent.a";
  const STAY = "set @variables.n = 0";
  test.each([
    [
      ["if @variables.n == 1:", GO, "else:", STAY],
      ["if not (@variables.n == 1):", STAY],
    ],
    [
      ["if @variables.n == 1:", STAY, "else:", GO],
      ["if @variables.n == 1:", STAY],
    ],
    [
      ["if @variables.n > 1:", GO, "else if @variables.n > 0:", STAY, "else:", STAY, "if @variables.n < 0:", STAY],
      [
        ...["if not (@variables.n > 1) and (@variables.n > 0):", STAY, "else if not (@variables.n > 1):", STAY],
        ...["if @variables.n < 0:", STAY],
      ],
    ],
  ])("a branch that it empties goes, and the others run when they did before: %j", (before, after) => {
    const write = (lines) =>
      `variables:\n  n: mutable number = 0\n\ntopic b:\n  after_reasoning:\n${lines.map((line) => `${line.endsWith(":") ? "" : "  "}    ${line}\n`).join("")}`;
    const small = scanScript(`${write(before)}\ntopic a:\n  label: "A"`);
    const listRules = ({ findings }) =>
      findings.filter(({ severity }) => severity === "blocking").map(({ rule }) => rule);
    // Merged into the block that leads to it, its transitions go as they do when it is retired.
    for (const heir of [undefined, small.agent("b")]) {
      const [{ edits }] = editor.removals(small.agent("a"), new Set(), small.scanner.context(), heir);
      expect(small.after(edits)).toBe(write(after));
      expect(listRules(small)).toEqual(expect.arrayContaining(listRules(scanScript(small.after(edits)))));
    }
  });

  test("refuses the start_agent", () => {
    expect(() => removalsOf("reception")).toThrow("start_agent");
  });
});

test("addTools refuses, unless there is nothing to add", () => {
  const add = (tools) => edited("topic a:\n", (agent, context) => editor.addTools(agent, tools, context));
  expect(add([])).toBe("topic a:\n");
  expect(() => add(["@actions.find"])).toThrow("@actions.find");
});
