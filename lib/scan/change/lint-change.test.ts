import fs from "node:fs";
import path from "node:path";
import { describe, expect, test } from "vitest";
import { repository } from "@/lib/testing/repository";
import { agentFile, sandbox } from "@/lib/testing/sandbox";
import { lintPaths } from "../lint";
import { lintChange } from "./lint-change";
import { CHANGE_RULES } from "./rules/rules";

const lint = (box, paths = ["."], options = {}) => lintChange(paths, { base: "HEAD", ...options }, box.environment);
const loud = (result) => result.findings.filter(({ severity }) => severity !== "info");
const found = (...args) => loud(lint(...args)).map(({ rule, path: file }) => `${rule} ${path.basename(file)}`);

const REVIEWS = "Reviews a pull request for bugs, regressions and missing tests before merge.";
const HOLDS_BACK = "You review code. Only report issues that you are at least 80% sure of.";
const launch = (name) => `Call the Agent tool with \`subagent_type: "${name}"\`.\n`;
const FAULTY = agentFile(
  "old-timer",
  "Converts spreadsheets to invoices.",
  "Convert it.",
  "tools: Read, Zap\nmodle: x\n",
);
const under = (folder, files) => Object.fromEntries(Object.entries(files).map(([file, text]) => [folder + file, text]));
const ROOT = {
  "agents/reviewer.md": agentFile("reviewer", REVIEWS, HOLDS_BACK),
  "agents/log-reader.md": agentFile("log-reader", "Finds the first error in a server log."),
  "agents/old-timer.md": FAULTY,
  "commands/fix.md": launch("log-reader"),
};
const PROJECT = under(".claude/", ROOT);

describe.each(CHANGE_RULES)("$id", ({ id, examples }) => {
  test.each([
    ["failing", true],
    ["passing", false],
  ])("its %s example", (kind, fires) => {
    const side = (name) =>
      Object.entries(examples[kind]).flatMap(([file, text]) =>
        file.startsWith(name) ? [[file.slice(name.length), text]] : [],
      );
    const box = repository(Object.fromEntries(side("before/")));
    for (const [file] of side("before/")) box.remove(file);
    for (const [file, text] of side("after/")) box.put(file, text);
    expect(lint(box).findings.some(({ rule }) => rule === id)).toBe(fires);
  });
});

describe("old faults stay out", () => {
  test.each(
    Object.entries({
      "moved lines and CRLF": (box) => box.edit(".claude/agents/old-timer.md", /\n/g, "\r\n# A note\r\n"),
      "a paragraph wrapped anew": (box) =>
        box.edit(".claude/agents/reviewer.md", "code. Only report issues that ", "code.\nOnly report issues that\n"),
      "a renamed file and agent": (box) => {
        box.move(".claude/agents/old-timer.md", ".claude/agents/veteran.md");
        box.edit(".claude/agents/veteran.md", "old-timer", "veteran");
      },
      "an edit elsewhere on the faulty line": (box) =>
        box.edit(".claude/agents/old-timer.md", "Read, ", "Grep, Read, "),
      "a twin's old partner reworded": (box) => {
        box.put(".claude/agents/twin.md", agentFile("twin", REVIEWS));
        box.commit();
        box.edit(".claude/agents/twin.md", "before merge", "before a merge");
      },
      "a rule raised in the config": (box) =>
        box.put(".claude/stocktake/config.json", '{"rules":{"claude-code/unknown-field":"blocking"}}'),
      "a file that git no longer tracks": (box) => box.git("rm", "-q", "--cached", ".claude/agents/old-timer.md"),
      "an ignored file": (box) => {
        box.put(".gitignore", "mine.md\n");
        box.put(".claude/agents/mine.md", agentFile("mine", REVIEWS, HOLDS_BACK));
      },
      "a folder that becomes a link": (box) => {
        box.move(".claude/agents", "common");
        box.link("../common", ".claude/agents");
      },
    }),
  )("%s", (_, change) => {
    const box = repository(PROJECT);
    change(box);
    expect(loud(lintPaths(["."], {}, box.environment))).not.toEqual([]);
    expect(found(box)).toEqual([]);
  });

  test("when the whole named folder was renamed", () => {
    const box = repository(under("old/", ROOT));
    box.move("old", "new");
    expect(lint(box, ["new"])).toMatchObject({ findings: [], change: { agents: [] } });
  });
});

test("a second fault of the same rule on the same line is new", () => {
  const box = repository(PROJECT);
  box.edit(".claude/agents/old-timer.md", "Zap", "Zip, Zap");
  expect(lint(box).findings.map(({ message }) => message)).toEqual([expect.stringContaining("Zip")]);
});

test("a remark on the folder is not new because another file now comes first", () => {
  const box = repository(PROJECT);
  box.put(".claude/agents/aide.md", agentFile("aide"));
  expect(lint(box).findings).toEqual([]);
});

test("each host is held to the budget on its own", () => {
  const box = repository(PROJECT);
  box.put(".opencode/agents/a.md", `---\nmode: subagent\ndescription: ${REVIEWS}\n---\nReview.\n`);
  expect(found(box, ["."], { budget: 12 })).toEqual([]);
  expect(loud(lint(box, ["."], { budget: 11 }))[0].message).toContain("that OpenCode lists grow from 0 to 12 words");
});

test("in a subfolder, against an older commit, it leaves the index alone", () => {
  const box = repository(under("apps/shop/", PROJECT));
  box.remove("apps/shop/.claude/agents/log-reader.md");
  box.commit();
  box.put("apps/shop/.claude/agents/twin.md", agentFile("twin", REVIEWS, HOLDS_BACK));
  fs.utimesSync(box.at("project/apps/shop/.claude/agents/old-timer.md"), 1, 1);
  const index = fs.readFileSync(box.at("project/.git/index"));
  const expected = ["change/new-twin twin.md", "change/new-suppression twin.md", "change/broken-launch fix.md"];

  const inShop = { environment: { ...box.environment, cwd: box.at("project/apps/shop") } };
  for (const [where, paths] of [
    [box, ["apps/shop"]],
    [inShop, []],
    [inShop, [".claude/agents"]],
  ])
    expect(found(where, paths, { base: "HEAD~1" })).toEqual(expected);
  expect(fs.readFileSync(box.at("project/.git/index"))).toEqual(index);
});

test("links are followed as they were", () => {
  const files = {
    ...PROJECT,
    "store/a.md": agentFile("scout"),
    "store/b.md": agentFile("ranger"),
    ".claude/commands/go.md": launch("scout"),
  };
  const box = repository(files, (each) => each.link("../../store/a.md", ".claude/agents/scout.md"));
  box.edit("store/a.md", "Do the work.", HOLDS_BACK);
  expect(found(box)).toEqual(["change/new-suppression scout.md"]);

  box.remove(".claude/agents/scout.md");
  box.link("../../store/b.md", ".claude/agents/scout.md");
  expect(loud(lint(box))).toMatchObject([{ message: "/go launches scout, which this change renames to ranger." }]);
});

test("an agent that no longer loads, and the last agents going, break their launches", () => {
  const box = repository(PROJECT);
  box.edit(".claude/agents/log-reader.md", "name:", "nom:");
  expect(lint(box).findings.at(-1).message).toMatch(/^\/fix launches log-reader, which no longer loads\. \w/);
  box.remove(".claude/agents");
  expect(found(box)).toEqual(["change/broken-launch fix.md"]);
  expect(lint(box)).toMatchObject({ problems: [], change: { words: { after: 0 } } });
});

test("all of a new folder is new", () => {
  const box = repository({ "README.md": "A shop.\n" });
  for (const [file, text] of Object.entries(ROOT)) box.put(`kit/${file}`, text);
  expect(found(box, ["kit"])).toContain("change/new-suppression reviewer.md");
  expect(lint(box, ["kit/agents/old-timer.md"]).change.agents).toMatchObject([{ name: "old-timer", kind: "added" }]);
});

test("a marketplace has twins across plugins, and a budget for each", () => {
  const plugins = ["kit", "ops"].map((name) => ({ name, source: `./plugins/${name}` }));
  const box = repository({
    ".claude-plugin/marketplace.json": JSON.stringify({ name: "shop", plugins }),
    "stocktake/config.json": JSON.stringify({ budget: 1000, pluginBudgets: { "*": 10, kit: 100 } }),
    "plugins/kit/agents/reviewer.md": agentFile("reviewer", REVIEWS),
    "plugins/ops/agents/pager.md": agentFile("pager"),
  });
  box.put("plugins/kit/agents/scribe.md", agentFile("scribe"));
  box.put("plugins/ops/agents/checker.md", agentFile("checker", REVIEWS));
  expect(loud(lint(box)).map(({ message }) => message)).toEqual([
    "ops:checker is described in nearly the same words as kit:reviewer.",
    "The descriptions of the plugin ops grow from 3 to 15 words, which is 5 over the budget of 10. ops:checker adds 12 words.",
  ]);
});

test("agents in a config file, and in Agent Script", () => {
  const config = (agent) => JSON.stringify({ agent }, null, 2);
  const reviewer = { mode: "subagent", description: REVIEWS, prompt: HOLDS_BACK };
  const script =
    'start_agent router:\n    description: "Routes"\n    reasoning:\n        actions:\n            go: @utils.transition to @subagent.orders\n\nsubagent orders:\n    description: "Tracks an order"\n';
  const box = repository({ "opencode.json": config({ reviewer }), "sfdx-project.json": "{}", "shop.agent": script });
  box.put("opencode.json", config({ checker: reviewer, reviewer }));
  box.move("shop.agent", "store.agent");
  expect(found(box)).toEqual(["change/new-twin opencode.json", "change/new-suppression opencode.json"]);
  box.edit("store.agent", "subagent orders", "subagent parcels");
  expect(found(box)).toContain("change/broken-launch store.agent");
});

test("the config sets these rules' levels, and a comment accepts a warning", () => {
  const box = repository({ ...PROJECT, ".claude/stocktake/config.json": '{"rules":{"change/broken-launch":"off"}}' });
  box.remove(".claude/agents/log-reader.md");
  const twin = agentFile("twin", REVIEWS, `${HOLDS_BACK} <!-- accept suppression: triage comes later -->`);
  box.put(".claude/agents/twin.md", twin.replace("description", "# accept change/new-twin: on trial\n$&"));
  const result = lint(box);
  expect(result.findings.filter(({ rule }) => rule.startsWith("change/"))).toEqual([]);
  expect(result.accepted.map(({ because }) => because)).toEqual(["on trial", "triage comes later"]);
  expect(result.problems).toEqual([]);
});

test("each way of having no base gets its cure", () => {
  const box = repository(PROJECT);
  box.commit();
  expect(() => lint(box, ["."], { base: "--all" })).toThrow(/no commit called "--all".*git fetch/);
  box.git("clone", "-q", "--depth=1", `file://${box.at("project")}`, box.at("shallow"));
  expect(() => lint(box, [box.at("shallow")], { base: "HEAD~1" })).toThrow(/shallow.*--unshallow.*fetch-depth/s);
  box.write("outside/agents/a.md", agentFile("a"));
  expect(() => lint(box, [box.at("outside")])).toThrow(/not in a git repository.*leave --base out/s);
  expect(() => lint(sandbox(under("project/", PROJECT)))).toThrow(/needs git/);

  box.git("branch", "ahead");
  box.git("checkout", "-q", "HEAD~1");
  expect(lint(box, ["."], { base: "ahead" }).problems).toMatchObject([
    { message: expect.stringContaining("merge-base") },
  ]);
});

test("the cost of a change is given for each host that lists the file", () => {
  const file = ".claude/agents/judge.md";
  const box = repository({
    [file]: agentFile("judge", "Judges."),
    ".github/agents/scout.md": agentFile("scout", "Finds."),
  });
  box.put(file, agentFile("judge", "Judges a change."));
  expect(lint(box).change.hosts).toMatchObject([
    { label: "Claude Code", words: { before: 1, after: 3 } },
    { label: "Copilot", words: { before: 2, after: 4 } },
  ]);
});

const ORDER = "Launch the `tester` subagent.";

test.each([
  [".cursor/commands/t.md", ORDER, "/t"],
  [".cursor/rules/t.mdc", `---\nalwaysApply: true\n---\n${ORDER}`, "This line"],
  [".gemini/commands/ci/t.toml", `prompt = """\n${ORDER}\n"""`, "/ci:t"],
  [".gemini/commands/t.toml", `prompt = "${ORDER}"`, "/t"],
  [".github/prompts/t.prompt.md", ORDER, "/t"],
  [".github/instructions/t.instructions.md", ORDER, "This line"],
])("an order in %s is a launch that a change can break", (file, text, launcher) => {
  const agents = `${file.split("/")[0]}/agents/`;
  const box = repository({
    ...under(agents, { "tester.md": agentFile("tester"), "other.md": agentFile("other") }),
    [file]: `${text}\n`,
  });
  box.remove(`${agents}tester.md`);
  expect(loud(lint(box))).toMatchObject([
    { rule: "change/broken-launch", message: `${launcher} launches tester, which this change removes.` },
  ]);
});

test.each(["b.md", "team/b.md"])("a remark on the whole folder is not new when it moves to %s", (second) => {
  const box = repository(under(".claude/agents/", { "a.md": agentFile("a"), [second]: agentFile("b") }));
  box.remove(".claude/agents/a.md");
  expect(lintPaths(["."], {}, box.environment).findings).toMatchObject([{ rule: "claude-code/missing-origin" }]);
  expect(lint(box).findings).toEqual([]);
});
