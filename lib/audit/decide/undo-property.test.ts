import fs from "node:fs";
import fc from "fast-check";
import { expect, it } from "vitest";
import { agentFile } from "@/lib/testing/sandbox";
import { rescan } from "../rescan";
import { undoChange } from "./recovery";
import { AGENTS, appWith, treeOf } from "./testing/app";

const NAMES = ["a-one", "b-two", "c-three", "d-four"];

const spelling = fc.record({
  endings: fc.array(fc.constantFrom("\n", "\r\n"), { minLength: 1, maxLength: 5 }),
  hasBom: fc.boolean(),
  hasFinalNewline: fc.boolean(),
  mode: fc.constantFrom(0o600, 0o644, 0o664, 0o755),
  isLinked: fc.boolean(),
});

const decision = fc.record({
  kind: fc.constantFrom("improve", "update", "merge", "demote", "dissolve", "retire"),
  agent: fc.nat(),
  target: fc.nat(),
  typed: fc.string({ unit: "grapheme", maxLength: 8 }),
  options: fc.record({ references: fc.boolean(), record: fc.boolean(), removal: fc.constantFrom("", "cut-down") }),
});

function layOut(box, name, { endings, hasBom, hasFinalNewline, mode, isLinked }) {
  const body = `Only report issues with confidence above 80%.\n\n## On ${name}\n\nAsk ${NAMES.join(" or ")}. 日本語`;
  const text = agentFile(name, `Does ${name} work.`, body, `tools: Read, mcp__${name}__get\n`);
  let line = 0;
  const spelled = (hasFinalNewline ? text : text.trimEnd()).replace(/\n/g, () => endings[line++ % endings.length]);
  const file = `${isLinked ? "home/dotfiles" : AGENTS}/${name}.md`;
  box.write(file, (hasBom ? "\uFEFF" : "") + spelled);
  fs.chmodSync(box.at(file), mode);
  if (isLinked) fs.symlinkSync(`../../dotfiles/${name}.md`, box.at(AGENTS, `${name}.md`));
}

/** Returns the change's id, or null where the agents that are left do not allow this decision. */
function decide(app, { kind, agent, target, typed, options }) {
  const left = rescan(app.workspace).agents.map(({ name }) => name);
  const name = left[agent % left.length];
  const others = left.filter((other) => other !== name);
  const into = kind === "merge" ? others[target % others.length] : undefined;
  if (!name || (kind === "merge" && !into)) return null;

  const id = app.judge(name, kind, { into, nos: { suppression: "A threshold." } });
  const isEdit = kind === "improve" || kind === "update";
  const draft = isEdit ? app.typed(id, (text) => `${text}\nAlso: ${typed}`, options) : { options };
  const { refusal, files } = app.preview(id, draft);
  if (refusal) {
    expect(refusal).toMatch(/never overwritten/);
    app.answer(id, "no");
    return null;
  }
  const { changeId } = app.insist(id, draft);
  for (const file of files.filter((each) => each.kind !== "delete")) {
    const written = app.box.read(file.path.replace("~", "home"));
    expect(written.replace(/^\uFEFF/, "").replaceAll("\r\n", "\n")).toBe(file.after);
  }
  return changeId;
}

it("undoing any run of decisions in reverse restores the tree, step by step", () => {
  const spellings = fc.array(spelling, { minLength: NAMES.length, maxLength: NAMES.length });
  const property = fc.property(spellings, fc.array(decision, { minLength: 2, maxLength: 7 }), (styles, decisions) => {
    const app = appWith({ [`${AGENTS}/.keep`]: "" });
    for (const [index, name] of NAMES.entries()) layOut(app.box, name, styles[index]);

    const trail = decisions.map((each) => ({ tree: treeOf(app.box), changeId: decide(app, each) }));
    for (const { tree, changeId } of trail.toReversed()) {
      if (changeId !== null) undoChange(app.workspace, changeId);
      expect(treeOf(app.box)).toEqual(tree);
    }
  });
  fc.assert(property, { numRuns: 20 });
});
