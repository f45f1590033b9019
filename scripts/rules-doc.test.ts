import fs from "node:fs";
import { expect, test } from "vitest";
import { ruleReference } from "@/lib/scan/rule-reference";
import { rulesDoc } from "./rules-doc";

test("docs/rules.md is what `npm run docs:rules` would write", () => {
  const committed = fs.readFileSync(new URL("../docs/rules.md", import.meta.url), "utf8");
  expect(committed === rulesDoc(ruleReference()), "It has drifted. Run `npm run docs:rules`.").toBe(true);
});

test("the reference is plain data, which a page can take as props", () => {
  expect(JSON.parse(JSON.stringify(ruleReference()))).toStrictEqual(ruleReference());
});

test("a rule's words cannot break the table, hide in a tag or close a fence", () => {
  const examples = { failing: { "a.md": "```sh\nls\n```" }, passing: {} };
  const rule = { id: "x/y", host: "opencode", severity: "info", group: "G", summary: "a | b", cure: "", examples };
  const doc = rulesDoc([{ ...rule, reason: "An <example>, or `<b>`." }]);
  expect(doc).toContain("| [x/y](#xy) | info |  | a \\| b |");
  expect(doc).toContain("An &lt;example>, or `<b>`.");
  expect(doc).toContain("````\n```sh\nls\n```\n````");
});
