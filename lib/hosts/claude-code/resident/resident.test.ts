import fs from "node:fs";
import path from "node:path";
import { describe, expect, test } from "vitest";
import { sandbox, scanOf } from "@/lib/testing/sandbox";
import { install, USER } from "../testing/plugins";

const RECORDED = JSON.parse(fs.readFileSync("fixtures/claude-code/resident.json", "utf8"));

const skill = (description, more = "") => `---\ndescription: ${description}\n${more}---\nBody.\n`;
const scanIn = (box, cwd) => scanOf({ environment: { ...box.environment, cwd: box.at(cwd) } });

function sentIn(box, cwd = "project") {
  const sent = scanIn(box, cwd).resident.filter((item) => item.sent);
  return {
    skills: sent.flatMap((item) => item.listingLine ?? []),
    memory: sent.filter((item) => item.kind === "memory").map((item) => path.relative(box.root, item.path)),
  };
}

describe.each([
  ["as written", (text) => text],
  ["with CRLF and a byte-order mark", (text) => `\uFEFF${text.replace(/^\uFEFF/, "").replaceAll("\n", "\r\n")}`],
])("what Claude Code was recorded to send, %s", (_, vary) => {
  test.each(Object.entries(RECORDED))("%s", (_, { files, cwd, skills, memory }) => {
    const box = sandbox();
    for (const [file, text] of Object.entries(files)) box.write(file, vary(text.replaceAll("@ROOT@", box.root)));
    const sent = sentIn(box, cwd);
    expect([sent.skills.toSorted(), sent.memory]).toEqual([skills.toSorted(), memory]);
  });
});

test("skills stop at the repository's root and the nearest wins, while memory adds up from above it", () => {
  const box = sandbox({
    "project/CLAUDE.md": "Above.",
    "project/.claude/skills/above/SKILL.md": skill("Above."),
    "project/repo/.git/HEAD": "",
    "project/repo/CLAUDE.md": "Root.",
    "project/repo/.claude/skills/a/SKILL.md": skill("Far."),
    "project/repo/.claude/commands/b.md": skill("Root's."),
    "project/repo/app/.claude/skills/a/SKILL.md": skill("Near."),
    "project/repo/app/below/CLAUDE.md": "Waits.",
  });
  expect(sentIn(box, "project/repo/app")).toEqual({
    skills: ["- a: Near.", "- b: Root's."],
    memory: ["project/CLAUDE.md", "project/repo/CLAUDE.md"],
  });
});

test("AGENTS.md loads until the project has a CLAUDE.md, and the user's own is sent once", () => {
  const box = sandbox({ [`${USER}/CLAUDE.md`]: "Mine.", "home/shop/AGENTS.md": "Shared." });
  expect(sentIn(box, "home/shop").memory).toEqual([`${USER}/CLAUDE.md`, "home/shop/AGENTS.md"]);
  box.write("home/shop/.claude/CLAUDE.md", "Own.");
  expect(sentIn(box, "home/shop").memory).toEqual([`${USER}/CLAUDE.md`, "home/shop/.claude/CLAUDE.md"]);
});

test("imports may form a circle, and those in code or comments are neither followed nor is a comment counted", () => {
  const box = sandbox({
    [`${USER}/CLAUDE.md`]: "@~/notes.md",
    "home/notes.md": "Notes.",
    "project/CLAUDE.md": "**@a.md#top** @logo.png\n```\n@b.md\n```\n",
    "project/a.md": "<!-- one\n@b.md\n-->\nSee @CLAUDE.md",
    "project/b.md": "Never.",
    "project/logo.png": "\0PNG",
  });
  expect(sentIn(box).memory).toEqual([`${USER}/CLAUDE.md`, "home/notes.md", "project/CLAUDE.md", "project/a.md"]);
  expect(scanOf(box).resident.find(({ name }) => name === "a.md").words).toBe(2);
});

test("a memory file with a stray NUL and bare carriage returns is still sent, less its comments", () => {
  const box = sandbox({ "project/CLAUDE.md": "Be brief.\0\r<!-- not this -->\r" });
  expect(scanOf(box).resident).toMatchObject([{ sent: true, words: 2 }]);
});

test("a plugin's skills ignore skillOverrides, and cost nothing once it is off", () => {
  const box = sandbox({ "project/.claude/settings.json": '{"skillOverrides":{"kit:a":"off","a":"off"}}' });
  const files = { "skills/a/SKILL.md": skill("Does it.") };
  install(box, files);
  expect(sentIn(box).skills).toEqual(["- kit:a: Does it."]);
  install(box, files, { enabled: false });
  expect(scanOf(box).resident).toMatchObject([
    { plugin: "kit", sent: false, tokens: 0, note: expect.stringContaining("enabledPlugins") },
  ]);
});

test("a file that is too big to read is marked, and never passes for one that is not sent", () => {
  const box = sandbox({ "project/CLAUDE.md": "x".repeat(2 ** 20 + 1) });
  expect(scanOf(box).resident).toMatchObject([{ isUnread: true, tokens: 0 }]);
});

describe("the list's budget", () => {
  const lengths = { a: 1_000, b: 1_000, c: 100 };
  function measure(settings = {}, used = "") {
    const box = sandbox({ [`${USER}/settings.json`]: JSON.stringify(settings) });
    for (const [name, length] of Object.entries(lengths))
      box.write(`${USER}/skills/${name}/SKILL.md`, skill("x".repeat(length)));
    const isUsed = (file) => path.basename(path.dirname(file)) === used;
    const budgets = scanOf(box).residentByHost.get("claude-code").measureBudgets(isUsed);
    return budgets.map(({ window, budget, dropped }) => `${window} ${budget} ${dropped}`.trim());
  }

  test("drops whole descriptions that do not fit, and serves a used skill first", () => {
    expect(measure()).toEqual(["200k 8000 b", "1M 30000"]);
    expect(measure({}, "b")).toEqual(["200k 8000 a", "1M 30000"]);
  });

  test("follows the settings", () => {
    expect(measure({ skillListingBudgetFraction: 0.005 })).toEqual(["200k 4000 a,b,c", "1M 15000"]);
    expect(measure({ env: { SLASH_COMMAND_TOOL_CHAR_BUDGET: "9000" } })).toEqual(["200k 9000", "1M 9000"]);
    expect(measure({ disableBundledSkills: true })[0]).toBe("200k 8000");
    expect(measure({ skillListingMaxDescChars: 500 })[0]).toBe("200k 8000");
  });
});
