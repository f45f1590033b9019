import { describe, expect, test } from "vitest";
import { HOSTS } from "@/lib/hosts/hosts";
import { sandbox, scanOf } from "@/lib/testing/sandbox";

const rules = HOSTS.flatMap((host) => host.rules);

test("rule ids are unique", () => {
  expect(new Set(rules.map((rule) => rule.id)).size).toBe(rules.length);
});

describe.each(rules)("$id", (rule) => {
  function scanExample(files) {
    // An example in UTF-16 is spelled out byte by byte, from its mark on.
    const save = (text) => Buffer.from(text, text.startsWith("\xff\xfe") ? "latin1" : "utf8");
    const box = sandbox(
      Object.fromEntries(Object.entries(files).map(([file, text]) => [`example/${file}`, save(text)])),
    );
    const scan = scanOf(box, { dir: box.at("example"), strict: rule.severity === "off" });
    return { scan, fired: scan.findings.some((finding) => finding.rule === rule.id) };
  }

  test("fires on its failing example", () => {
    const { scan, fired } = scanExample(rule.examples.failing);
    // Rules that query an org run their examples against a stand-in, in their own tests.
    expect(fired || (rule.id.startsWith("ASV-ORG-") && scan.notChecked.includes(rule.id))).toBe(true);
  });

  test("is silent on its passing example", () => {
    const { scan, fired } = scanExample(rule.examples.passing);
    expect(scan.reviewedFiles).not.toEqual([]);
    expect(fired).toBe(false);
  });
});
