import { expect, test } from "vitest";
import { buildOverlay } from "@/lib/model/changes/edit";
import { createDisk } from "@/lib/scan/disk";
import { sandbox } from "@/lib/testing/sandbox";
import { editSettings } from "./settings-edit";

const deny = { kind: "append", path: ["permissions", "deny"], value: "X" };

function edited(text, ...changes) {
  const box = sandbox(text === null ? {} : { "settings.json": text });
  const disk = createDisk();
  return buildOverlay(editSettings(box.at("settings.json"), changes, disk), disk).get(box.at("settings.json"));
}

test.each([
  [null, '{\n  "permissions": {\n    "deny": [\n      "X"\n    ]\n  }\n}\n'],
  ['{\n\t"a": [1,2]\n}', '{\n\t"a": [1,2],\n\t"permissions": {\n\t\t"deny": [\n\t\t\t"X"\n\t\t]\n\t}\n}'],
  ['{"permissions":{"deny":["A"]}}', '{"permissions":{"deny":["A", "X"]}}'],
  [
    '{"permissions":{"deny":["A"]},"permissions":{"deny":["B"]}}',
    '{"permissions":{"deny":["A"]},"permissions":{"deny":["B", "X"]}}',
  ],
])("appending to %j leaves every other byte", (before, after) => {
  expect(edited(before, deny)).toBe(after);
});

test("removing what was added restores the text", () => {
  const before = '{\n    "model": "opus"\n}\n';
  expect(edited(edited(before, deny), { kind: "remove", path: ["permissions"] })).toBe(before);
});

test("a change that changes nothing is no edit", () => {
  expect(edited(null, { kind: "remove", path: ["a", 0] })).toBeUndefined();
});

test.each([
  ['{\n"a": 1,\n}', "settings.json:3"],
  ["[]", "wrong shape"],
  ['{"permissions":{"deny":"A"}}', '"permissions.deny" has an unexpected shape'],
])("%j is refused", (text, message) => {
  expect(() => edited(text, deny)).toThrow(message);
});
