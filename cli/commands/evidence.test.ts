import fs from "node:fs";
import { expect, test } from "vitest";
import { agentFile, sandbox } from "@/lib/testing/sandbox";
import { cli } from "../testing/run";

const harness = (more) =>
  sandbox({ "project/h/agents/scout.md": agentFile("scout", "Finds things.", "Go.", "tools: Read, Zap\n"), ...more });
const statusesOf = ({ stdout }) => JSON.parse(stdout).agents[0].tools.items.map((tool) => tool.status);

test("prints the evidence, names what it could not read, exits 0 and writes nothing", () => {
  const box = harness({ "project/h/agents/big.md": "x".repeat(2 ** 20 + 1) });
  const before = fs.readdirSync(box.root, { recursive: true });
  const result = cli(box, ["evidence", "h"]);
  expect(result).toMatchObject({ status: 0, stderr: expect.stringMatching(/big\.md.*totals are incomplete/s) });
  expect(JSON.parse(result.stdout)).toMatchObject({
    schema_version: 1,
    agents_total: 2,
    total_desc_words: 2,
    unreadable: [{ file: "big.md", reason: "too-big" }],
    agents: [{ name: "scout", status: "active", listing_line: "- scout: Finds things. (Tools: Read, Zap)" }],
  });
  expect(cli(box, ["evidence", "--root", "h"]).stdout).toBe(result.stdout);
  expect(fs.readdirSync(box.root, { recursive: true })).toEqual(before);
});

test.each([
  ["plain lines", "Zap\nGrep\n"],
  ["a BOM, CRLF, blanks and comments", "\uFEFF# ours\r\n\r\n Zap \t# new\r\nGrep"],
  ["UTF-16", Buffer.from("\uFEFFZap\r\nGrep\r\n", "utf16le")],
])("a tools list with %s replaces the built-in one", (_, list) => {
  const result = cli(harness({ "project/tools.txt": list }), ["evidence", "h", "--known-tools", "tools.txt"]);
  expect(statusesOf(result)).toEqual(["unverified", "builtin"]);
  expect(JSON.parse(result.stdout).registry.known_tools).toEqual({ source: "override", as_of: null, count: 2 });
});

test("the config adds to the built-in tools", () => {
  const box = harness({ "project/h/stocktake/config.json": '{"tools": ["Zap"]}' });
  expect(statusesOf(cli(box, ["evidence", "h"]))).toEqual(["builtin", "builtin"]);
});

test.each([
  [["gone"], "does not exist"],
  [["h", "--root", "h"], "Give the folder once"],
  [["h", "--dup-threshold", "2"], "--dup-threshold: give a number"],
  [["h", "--known-tools", "gone.txt"], "no such file"],
  [["h", "--known-tools", "empty.txt"], "names no tool"],
  [["h", "--known-tools", "csv.txt"], "csv.txt:2: "],
])("%j is wrong usage", (args, message) => {
  const box = harness({ "project/empty.txt": "\n", "project/csv.txt": "Read\r\nGrep, Glob\r\n" });
  const result = cli(box, ["evidence", ...args]);
  expect(result).toEqual({ status: 2, stdout: "", stderr: expect.stringContaining(message) });
});
