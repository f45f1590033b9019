import fs from "node:fs";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { changeJson } from "@/lib/documents/json-change";
import { sandbox } from "@/lib/testing/sandbox";
import { workspaceOf } from "@/lib/testing/workspace";
import { applyRecorded, recordUndo } from "./journal";
import { applyStandalone } from "./standalone";

const FILE = "home/settings.json";
const print = (value) => (typeof value === "string" ? value : `${JSON.stringify(value, null, 2)}\n`);

function setUp(before) {
  const box = sandbox(before === null ? {} : { [FILE]: print(before) });
  const { db } = workspaceOf(box);
  return {
    box,
    apply: (text) => applyStandalone(db, { title: "Test", overlay: new Map([[box.at(FILE), print(text)]]), now: 1 }),
    undo: (id) => applyRecorded(db, recordUndo(db, id, 2)),
  };
}

/** The file once the edit from `before` to `after` is undone, when it has become `today` meanwhile. */
function undone(before, after, today) {
  const { box, apply, undo } = setUp(before);
  const id = apply(after);
  if (today === null) fs.rmSync(box.at(FILE));
  else box.write(FILE, print(today));
  undo(id);
  return box.exists(FILE) ? box.read(FILE) : null;
}

const ours = { type: "command", command: "node /opt/cli.js hook run lint", timeout: 10 };
const theirs = { type: "command", command: "prettier" };
const group = (...hooks) => ({ matcher: "Edit", hooks });

describe("undoing an edit to settings that have changed since", () => {
  // biome-ignore format: a table
  it.each([
    ["an added rule", { deny: ["a"] }, { deny: ["a", "b"] }, { m: 1, deny: ["b", "c", "a"] }, { m: 1, deny: ["c", "a"] }],
    ["the lists made for it", {}, { p: { deny: ["b"] } }, { p: { deny: ["b"] }, m: 1 }, { m: 1 }],
    ["but not one that was there", { deny: [] }, { deny: ["b"] }, { deny: ["b"], m: 1 }, { deny: [], m: 1 }],
    ["a file made for it", null, { deny: ["b"] }, '{"deny":["b"]}', null],
    ["but not one in use", null, { deny: ["b"] }, { deny: ["b"], m: 1 }, { m: 1 }],
    ["a flipped switch", { on: { a: true } }, { on: { a: false } }, { on: { b: true, a: false } }, { on: { b: true, a: true } }],
    ["one whose key is gone", { on: { a: true } }, { on: { a: false } }, { on: { b: true } }, { on: { a: true, b: true } }],
    ["a removed rule, in its place", { l: [1, 2, 3] }, { l: [1, 3] }, { l: [0, 1, 3, 4] }, { l: [0, 1, 2, 3, 4] }],
    ["one whose list is gone", { p: { l: [1, 2] } }, { p: { l: [1] } }, { m: 1 }, { m: 1, p: { l: [2] } }],
    ["a removed key, in its place", { a: 1, b: 2, c: 3 }, { a: 1, c: 3 }, { a: 1, c: 4 }, { a: 1, b: 2, c: 4 }],
    ["a removed list that is back", { l: [1] }, {}, { l: [2] }, { l: [1, 2] }],
    ["what was taken back by hand", { l: [] }, { l: [1] }, { l: [2] }, { l: [2] }],
    ["a file that was removed", { l: [] }, { l: [1] }, null, null],
    ["a hook beside another", {}, { h: [group(ours)] }, { h: [group(theirs), group(ours)] }, { h: [group(theirs)] }],
    ["a hook whose group is shared", {}, { h: [group(ours)] }, { h: [group(ours, theirs)] }, { h: [group(theirs)] }],
  ])("takes back %s", (_, before, after, today, expected) => {
    expect(undone(before, after, today)).toBe(expected && print(expected));
  });

  it("keeps comments, the byte-order mark and line ends, and brings an entry's own comments back", () => {
    const scout = '  // Finds things.\n  "scout": { /* cheap */ "model": "x" },\n';
    const file = (entry, value) => `\uFEFF{\n  "a": 1, // one\n${entry}  "z": ${value},\n}\n`.replaceAll("\n", "\r\n");
    const after = file("", 1).slice(1).replaceAll("\r\n", "\n");
    expect(undone(file(scout, 1), after, file("", 2))).toBe(file(scout, 2));
  });

  it.each([
    ["the same value", { a: { m: 1 } }, { a: { m: 2 } }, { a: { m: 3 } }, /"a\.m" in .* has changed since/],
    ["its object, gone", { a: { m: 1 } }, { a: { m: 2 } }, { b: 1 }, /"a" in .* has changed since/],
    ["the added item", {}, { h: [group(ours)] }, { h: [group({ ...ours, timeout: 5 })] }, /has changed since/],
    ["a new order", { p: { a: 1, b: 2 } }, { p: { b: 2, a: 1 } }, { p: { b: 2, a: 1, c: 3 } }, /has changed since/],
    ["broken text", {}, { a: 1 }, '{\n"a": 1,,', /settings\.json:2: .* Mend it/],
  ])("refuses after an edit to %s", (_, before, after, today, message) => {
    expect(() => undone(before, after, today)).toThrow(message);
  });

  it("comes back to the first text in whatever order the edits are undone", () => {
    const edits = [
      { kind: "append", path: ["permissions", "deny"], value: "Agent(a)" },
      { kind: "append", path: ["permissions", "deny"], value: "Agent(b)" },
      { kind: "set", path: ["enabledPlugins", "one"], value: false },
      { kind: "set", path: ["enabledPlugins", "two"], value: false },
      { kind: "append", path: ["hooks", "Stop"], value: group(ours) },
    ];
    const starts = fc.constantFrom(null, { model: "x" }, { permissions: { deny: [] }, enabledPlugins: { one: true } });
    const order = fc.shuffledSubarray([...edits.keys()], { minLength: edits.length });
    const property = fc.property(starts, order, order, (start, doing, undoing) => {
      const { box, apply, undo } = setUp(start);
      const read = () => (box.exists(FILE) ? box.read(FILE) : null);
      const ids = new Map(doing.map((index) => [index, apply(changeJson(FILE, read() ?? "{}\n", edits[index]))]));
      for (const index of undoing) undo(ids.get(index));
      expect(read()).toBe(start && print(start));
    });
    fc.assert(property, { numRuns: 12 });
  });
});
