import { expect, test } from "vitest";
import { appWith } from "./testing/app";

const FILE = "project/Bank.agent";
const GATE = ["if @variables.known == False:", "  set @variables.tries = 1", "  transition to @subagent.sign_in"];
const go = (name, guard) => [`go_${name}: @utils.transition to @subagent.${name}`, ...(guard ? [`  ${guard}`] : [])];
const KNOWN = "available when @variables.known == True";

function block(head, { logic = [], actions = [] } = {}) {
  const under = (lines) => lines.map((line) => `      ${line}\n`).join("");
  const bound = actions.length > 0 ? `    actions:\n${under(actions)}` : "";
  return `${head}:\n  description: "For ${head}"\n  reasoning:\n    instructions: ->\n${under([...logic, "| Help."])}${bound}`;
}

function openBank({ desk = [...go("sign_in"), ...go("hours")], vault = GATE } = {}) {
  const text = [
    "variables:\n  known: mutable boolean = False\n  tries: mutable number = 0\n",
    block("start_agent desk", { actions: desk }),
    block("subagent sign_in", { actions: go("vault", KNOWN) }),
    block("subagent vault", { logic: vault }),
    block("subagent hours"),
  ].join("\n");
  return appWith({ [FILE]: text }, { dir: "." });
}

test("retiring a gate quotes it, and a plain yes writes nothing", () => {
  const app = openBank();
  const before = app.box.read(FILE);
  const id = app.judge("sign_in", "retire");
  const { hazards, outcome } = app.preview(id);
  expect(hazards).toEqual([
    expect.stringMatching(
      /^vault \(line \d+\) loses “transition to @subagent.sign_in” under “if @variables.known == False:”/,
    ),
  ]);
  expect(outcome.breaks).toEqual([
    expect.stringMatching(/^desk .* no longer leads to sign_in/),
    expect.stringMatching(/^vault .* no longer leads to sign_in/),
    "No transition leads to vault any more.",
  ]);
  expect(() => app.yes(id)).toThrow("known == False");
  expect(app.box.read(FILE)).toBe(before);
  app.insist(id);
  expect(app.box.read(FILE)).not.toContain("sign_in");
});

test.each([
  [
    ["if @variables.known:", "  | Welcome.", "else:", "  transition to @subagent.sign_in"],
    "if @variables.known: … else:",
  ],
  [
    ["if @variables.tries > 0:", "  if not @variables.known:", "    transition to @subagent.sign_in"],
    "if @variables.tries > 0: if not @variables.known:",
  ],
])("a gate written as %j is quoted whole", (vault, quoted) => {
  const app = openBank({ vault });
  expect(app.preview(app.judge("sign_in", "retire")).hazards).toEqual([expect.stringContaining(`“${quoted}”`)]);
});

test("the start block's last exit is a hazard, and one of several is only listed", () => {
  const stuck = openBank({ desk: go("hours") });
  expect(stuck.preview(stuck.judge("hours", "retire")).hazards).toEqual([
    "desk, where every conversation begins, loses its last way to another block.",
  ]);
  const app = openBank();
  const { hazards, outcome } = app.preview(app.judge("hours", "retire"));
  expect([hazards, outcome.breaks]).toEqual([[], [expect.stringContaining("no longer leads to hours")]]);
});

test.each([
  ["sign_in", "vault", /^vault .* loses .*known == False/],
  ["sign_in", "hours", /^vault .* will lead to hours .*known == False/],
  ["vault", "hours", /^sign_in .* will lead to hours .*available when/],
  ["hours", "vault", /^desk .* will lead to vault .* has no condition.*available when/],
])("merging %s into %s warns of the gate", (name, into, warning) => {
  const app = openBank();
  expect(app.preview(app.judge(name, "merge", { into })).hazards).toContainEqual(expect.stringMatching(warning));
});
