import { describe, expect, test } from "vitest";
import { undoChange } from "@/lib/audit/decide/recovery";
import { appAt } from "@/lib/audit/decide/testing/app";
import { createAgent } from "@/lib/audit/scaffold/create";
import { agentFile } from "@/lib/testing/sandbox";
import { runClaude } from "./testing/hosts";
import {
  askClaude,
  countDescriptionWords,
  countTokens,
  expectClaudeAgrees,
  predictClaude,
  readName,
} from "./testing/listings";
import { readText } from "./testing/model";
import { findLaunch, HOLDING_BACK, launch, prepareTeam, skillFile } from "./testing/team";

const SUPPRESSES = { nos: { suppression: "It sets a threshold." } };
const TOO_LONG = { nos: { residency: "Its examples are long." } };
const SHIPPER = "- shipper: Ships a release. Use it on Fridays.";

/** `gone` holds names, `agents` and `skills` the entries that are new. */
const CHANGES = {
  Improve: {
    verdict: ["checker", "improve", TOO_LONG],
    gone: ["checker"],
    agents: ["- checker: Checks a patch for faults. (Tools: All tools)"],
  },
  "Improve of a plugin's agent": {
    verdict: ["kit:cloud", "improve", SUPPRESSES],
    heir: "cloud",
    gone: ["kit:cloud"],
    agents: ["- cloud: Looks after the cloud. (Tools: All tools)"],
  },
  Update: {
    verdict: ["broken.md", "update"],
    heir: "broken",
    agents: [expect.stringMatching(/^- broken: Use it for: /)],
  },
  Merge: {
    verdict: ["scout", "merge", { into: "reviewer" }],
    options: { tools: ["Grep"] },
    gone: ["reviewer", "scout"],
    agents: ["- reviewer: Reviews a design. (Tools: Read, Grep)"],
  },
  Demote: { verdict: ["shipper", "demote"], gone: ["shipper"], skills: [SHIPPER] },
  "Demote to an unlisted skill": { verdict: ["shipper", "demote"], options: { unlisted: true }, gone: ["shipper"] },
  "Demote that leaves a pointer": {
    verdict: ["shipper", "demote"],
    options: { removal: "cut-down" },
    gone: ["shipper"],
    agents: ["- shipper: Ships a release. (Tools: Bash, Skill)"],
    skills: [SHIPPER],
  },
  Dissolve: { verdict: ["reviewer", "dissolve"], options: { record: true }, gone: ["reviewer"] },
  Retire: { verdict: ["local", "retire"], gone: ["local"] },
  "Retire of a plugin's agent": { verdict: ["kit:metal", "retire"], gone: ["kit:metal"] },
};

const without = (entries, others) => entries.filter((entry) => !others.includes(entry));

test.each(Object.entries(CHANGES))("%s is listed as its preview said, and so is its undo", async (_, change) => {
  const { verdict, options = {}, heir = verdict[0], gone = [], agents = [], skills = [] } = change;
  const app = appAt(prepareTeam());
  const before = predictClaude(app.box);
  const id = app.judge(...verdict);
  const { outcome } = app.preview(id, { options });
  const { changeId } = app.insist(id, { options });

  const after = await expectClaudeAgrees(app.box);
  const itself = after.agents.filter((entry) => readName(entry) === heir);
  expect({
    gone: without(before.agents, after.agents).map(readName),
    agents: without(after.agents, before.agents),
    skills: without(after.skills, before.skills),
  }).toEqual({ gone, agents, skills });
  expect(outcome).toMatchObject({
    descWords: { after: countDescriptionWords(itself) },
    listingTokens: { after: countTokens(itself) },
    totalDescWords: { after: countDescriptionWords(after.agents) },
  });
  expect(outcome.skillList?.tokens ?? 0).toBe(countTokens(after.skills) - countTokens(before.skills));

  undoChange(app.workspace, changeId);
  expect(await askClaude(app.box)).toEqual(before);
});

test("a new agent is listed as promised, until it is undone", async () => {
  const { box, workspace } = appAt(prepareTeam());
  const before = predictClaude(box);
  const description = 'Use it for: "quotes" --- and issue #12';
  const { residency, changeId } = createAgent(workspace, { name: "fresh", description, tools: "Read" });
  const { agents } = await expectClaudeAgrees(box);
  expect(without(agents, before.agents)).toEqual([`- fresh: ${description} (Tools: Read)`]);
  expect(residency).toMatchObject({ totalWords: countDescriptionWords(agents), totalTokens: countTokens(agents) });
  undoChange(workspace, changeId);
  expect(await askClaude(box)).toEqual(before);
});

test("once launched, a merged agent has the text and tools that it gained, and an improved one has lost its order", async () => {
  const app = appAt(prepareTeam());
  app.insist(app.judge("scout", "merge", { into: "reviewer" }), { options: { tools: ["Grep"] } });
  app.insist(app.judge("checker", "improve", SUPPRESSES));
  const session = await runClaude(app.box, { calls: [launch("reviewer"), launch("checker")] });
  expect(readText(findLaunch(session, "reviewer").system)).toContain("## Secrets");
  expect(findLaunch(session, "reviewer").tools.map(({ name }) => name)).toEqual(
    expect.arrayContaining(["Read", "Grep"]),
  );
  expect(readText(findLaunch(session, "checker").system)).toContain("Read the patch.");
  expect(readText(findLaunch(session, "checker").system)).not.toContain(HOLDING_BACK);
});

describe("a shell command", () => {
  const TOUCH = ["Bash", { command: "touch ran" }];

  test.each([
    ["typed", { prompt: "/shipper", calls: [TOUCH] }],
    ["loaded by the model", { calls: [["Skill", { skill: "shipper" }], TOUCH] }],
  ])("still needs approval in a demoted skill that is %s", async (_, session) => {
    const body = "Tag the release.\n\nFor example: !`touch ran-at-load`";
    const app = appAt(
      prepareTeam({ "home/.claude/agents/shipper.md": agentFile("shipper", "Ships.", body, "tools: Bash\n") }),
    );
    app.yes(app.judge("shipper", "demote"));
    const { last, output } = await runClaude(app.box, { ...session, args: ["--output-format", "json"] });
    expect(readText(last.messages)).toContain("Tag the release.");
    expect(JSON.parse(output).permission_denials).toMatchObject([{ tool_name: "Bash", tool_input: TOUCH[1] }]);
    expect(["project/ran", "project/ran-at-load"].filter(app.box.exists)).toEqual([]);
  });

  test("would run unasked in a skill with allowed-tools, which is why Demote writes none", async () => {
    const text = skillFile("Ships.", "For example: !`touch ran-at-load`", "allowed-tools: Bash\n");
    const box = prepareTeam({ "home/.claude/skills/loose/SKILL.md": text });
    await runClaude(box, { prompt: "/loose", calls: [TOUCH] });
    expect(["project/ran", "project/ran-at-load"].map(box.exists)).toEqual([true, true]);
  });
});
