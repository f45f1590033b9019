import { expect, test } from "vitest";
import { sandbox } from "@/lib/testing/sandbox";
import { readConfig } from "./config";
import { createDisk } from "./disk";

const read = (content) => readConfig(sandbox({ "stocktake/config.json": content }).root, createDisk());
const CONFIG = '{\r\n  "tools": ["Zap"]\r\n}';

test.each([CONFIG, `\uFEFF${CONFIG}`, Buffer.from(`\uFEFF${CONFIG}`, "utf16le")])(
  "reads it as saved: %#",
  (content) => {
    expect(read(content)).toEqual({
      config: { rules: new Map(), tools: ["Zap"], models: [], exclude: [], pluginBudgets: new Map() },
      problems: [],
    });
  },
);

test.each([
  ['{"tools": ["Zap"], "rule": {}}', '"rule" is not a setting'],
  ['{"tools": ["Zap"], "exclude": "drafts"}', '"exclude" has the wrong shape'],
  ['{"tools": ["Zap"], "budget": "tight", "$schema": "x"}', '"budget" has the wrong shape'],
  ['{"tools": ["Zap"], "rules": {"nope": "off"}}', 'No rule is called "nope"'],
])("names the slip in %s, and keeps the rest", (content, message) => {
  expect(read(content)).toMatchObject({
    config: { tools: ["Zap"] },
    problems: [{ message: expect.stringContaining(message) }],
  });
});

test.each([
  ['{\n  "tools": ["Zap"],\n}', 3, "not valid JSON"],
  ['{"tools": ["Zap"], "rules": {"a": "error"}}', null, '"rules.a" has the wrong shape'],
])("applies nothing of %j, and says so", (content, line, message) => {
  expect(read(content)).toMatchObject({
    config: { tools: [] },
    problems: [{ line, message: expect.stringContaining(message) }],
  });
});
