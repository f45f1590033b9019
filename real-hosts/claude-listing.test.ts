import fs from "node:fs";
import { expect, test } from "vitest";
import { BUNDLED } from "@/lib/hosts/claude-code/resident/budget";
import { scanOf } from "@/lib/testing/sandbox";
import { prepareBox } from "./testing/hosts";
import { askClaude, askForBundled, expectClaudeAgrees, readName } from "./testing/listings";

const readFixture = (file) => JSON.parse(fs.readFileSync(`fixtures/${file}`, "utf8"));

test("the host's own agents and skills are those that we know of", async () => {
  const { agents, skills } = await askForBundled();
  expect(agents.map(readName)).toEqual(["Explore", "Plan", "claude", "general-purpose", "statusline-setup"]);
  expect(skills.map(readName).sort()).toEqual(BUNDLED.toSorted());
});

test("every oddity of frontmatter is listed as we say", async () => {
  const box = prepareBox();
  box.layOut("claude-code/parse", "home/.claude");
  expect((await expectClaudeAgrees(box)).agents.length).toBeGreaterThan(150);
});

test.each(["repo", "repo/pkg"])("scopes, links, plugins and deny rules give our listing in %s", async (cwd) => {
  const box = prepareBox({}, ["repo"]);
  box.layOut("claude-code/discovery/tree");
  for (const [link, target] of Object.entries(readFixture("claude-code/discovery/expected.json").symlinksInUserAgents))
    fs.symlinkSync(target, box.at("home/.claude/agents", link));
  // Which of several namesakes wins depends on the order in which the file system gives them.
  for (const name of ["dup-m", "dup-z"]) fs.rmSync(box.at(`home/.claude/agents/${name}.md`));
  expect((await expectClaudeAgrees(box, cwd)).agents.map(readName)).toContain("alpha:helper");
});

function enter({ cwd, files }) {
  const box = prepareBox();
  for (const [file, text] of Object.entries(files)) box.write(file, text.replaceAll("@ROOT@", box.root));
  fs.mkdirSync(box.at(cwd), { recursive: true });
  return box;
}

/** The host reads managed settings from a folder of the system's, which no test writes to. */
const readSituations = (file) =>
  Object.entries(readFixture(file)).filter(
    ([, { files }]) => !Object.keys(files).some((f) => f.startsWith("managed/")),
  );

test.each(readSituations("situations/claude-code.json"))("settings decide as we say: %s", async (_, situation) => {
  const { agents } = await expectClaudeAgrees(enter(situation), situation.cwd);
  expect(agents).toEqual(situation.listed.toSorted());
});

const withSkills = readSituations("claude-code/resident.json").filter(([, { skills }]) => skills.length > 0);

test.each(withSkills)("skills and commands are listed as we say: %s", async (_, situation) => {
  const { skills } = await expectClaudeAgrees(enter(situation), situation.cwd);
  expect(skills).toEqual(situation.skills.toSorted());
});

test("over its budget, the skill list loses the descriptions that we say", async () => {
  const box = prepareBox();
  for (const name of ["aa", "bb", "cc", "dd"])
    box.write(`home/.claude/skills/${name}/SKILL.md`, `---\ndescription: ${"word ".repeat(120)}end.\n---\nBody.\n`);
  const budgets = scanOf(box)
    .residentByHost.get("claude-code")
    .measureBudgets(() => false);
  const { dropped } = budgets.find(({ window }) => window === "200k");
  const { skills } = await askClaude(box, { args: ["--model", "claude-sonnet-4-6"] });
  expect(dropped).not.toEqual([]);
  expect(skills.filter((entry) => !entry.includes(": ")).map(readName)).toEqual(dropped);
});
