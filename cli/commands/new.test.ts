import { expect, test } from "vitest";
import { agentFile, sandbox } from "@/lib/testing/sandbox";
import { cli } from "../testing/run";

const ARGS = ["new", "scout", "--description", "Finds: where #1 --- is used.", "--tools", "Read,Grep"];
const SCOUT = "home/.claude/agents/scout.md";

test("a dry run prints the bytes that a real run writes, and opens no database", () => {
  const box = sandbox();
  const dry = cli(box, [...ARGS, "--dry-run"]);
  expect([dry.status, box.exists("home/.claude"), box.exists("data")]).toEqual([0, false, false]);

  const real = cli(box, ARGS);
  expect(real.stdout).toContain(`Created ${box.at(SCOUT)}`);
  expect(real.stdout).toMatch(/adds 6 description words \(about \d+ tokens\) in every session, for a total of 6/);
  expect(box.read(SCOUT)).toBe(dry.stdout);
});

test("the skeleton is a lint warning until it is written", () => {
  const box = sandbox();
  cli(box, [...ARGS, "--local"]);
  const { findings } = JSON.parse(cli(box, ["lint", ".claude", "--format", "json"]).stdout);
  const notable = findings.filter((finding) => finding.severity !== "info");
  expect(notable[0]).toMatchObject({ rule: expect.stringContaining("skeleton"), severity: "warning" });
  expect(new Set(notable.map((finding) => finding.rule)).size).toBe(1);
});

test("names the agents that it overlaps", () => {
  const box = sandbox({ "home/.claude/agents/tester.md": agentFile("tester", "Writes unit tests for Go code.") });
  const { stdout } = cli(box, ["new", "go-tests", "--description", "Writes unit tests for Go code."]);
  expect(stdout).toMatch(/It overlaps 1 agent:\n {2}tester \(same/);
});

test("an existing file is a refusal, unless forced", () => {
  const box = sandbox({ [SCOUT]: "mine" });
  expect(cli(box, ARGS)).toMatchObject({ status: 1, stdout: "", stderr: expect.stringContaining("--force") });
  expect(box.read(SCOUT)).toBe("mine");
  expect(cli(box, [...ARGS, "--force"]).stdout).toContain("Replaced");
  expect(box.read(SCOUT)).toContain("name: scout");
});

test.each([
  [["new", "Bad_Name", "--description", "x"], 1],
  [["new", "--description", "x", "--", "-bad"], 1],
  [["new", "scout", "--description", " "], 1],
  [["new", "scout"], 2],
  [["new", "scout", "--description", "x", "--colour"], 2],
  [[...ARGS, "--user", "--local"], 2],
])("%j exits %i and leaves nothing", (args, status) => {
  const box = sandbox();
  expect([cli(box, args).status, box.exists("home/.claude"), box.exists("data")]).toEqual([status, false, false]);
});
