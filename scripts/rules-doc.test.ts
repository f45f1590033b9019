import fs from "node:fs";
import { expect, test } from "vitest";
import { ruleReference } from "@/lib/scan/rule-reference";
import { rulesPages } from "./rules-doc";

test.each([...rulesPages(ruleReference())])("%s is what `npm run docs:rules` would write", (file, text) => {
  const committed = fs.readFileSync(new URL(`../${file}`, import.meta.url), "utf8");
  expect(committed === text, "It has drifted. Run `npm run docs:rules`.").toBe(true);
});

test("the reference is plain data, which a page can take as props", () => {
  expect(JSON.parse(JSON.stringify(ruleReference()))).toStrictEqual(ruleReference());
});

test("a rule's words cannot break the table, hide in a tag or close a fence", () => {
  const examples = { failing: { "a.md": "```sh\nls\n```" }, passing: {} };
  const rule = { id: "x/y", host: "opencode", severity: "info", group: "G", summary: "a | b", cure: "", examples };
  const doc = rulesPages([{ ...rule, reason: "An <example>, or `<b>`." }]).get("docs/rules/opencode.md");
  expect(doc).toContain("| [x/y](#xy) | info |  | a \\| b |");
  expect(doc).toContain("An &lt;example>, or `<b>`.");
  expect(doc).toContain("````\n```sh\nls\n```\n````");
});
