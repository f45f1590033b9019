// biome-ignore-all lint/suspicious/noTemplateCurlyInString: the host's own variables
import { describe, expect, it } from "vitest";
import { install } from "@/lib/hosts/claude-code/testing/plugins";
import { agentFile, sandbox } from "@/lib/testing/sandbox";
import { answerSkillGrant, listSkillGrants } from "./skill-grants";
import { AGENTS, appAt, appWith, ROOT } from "./testing/app";

const SKILL = `${ROOT}/skills/scout/SKILL.md`;
const skillFile = (name) => `---\nname: ${name}\ndescription: Mine.\n---\n\nGo.\n`;

function setUp(body = "Search.", more = {}) {
  const scout = agentFile("scout", "Finds code in large repositories. Use it often.", body, "tools: Read, Bash\n");
  const app = appWith({ [`${AGENTS}/scout.md`]: scout, ...more });
  return { app, id: app.judge("scout", "demote") };
}

describe("a demoted agent", () => {
  it("is granted nothing, and is said to lose its limits", () => {
    const { app, id } = setUp();
    expect(app.preview(id).notes.join()).toContain("limited to Read, Bash. That limit is lost");
    app.yes(id);
    expect(app.box.read(SKILL)).not.toContain("allowed-tools");
  });

  it("has its examples disarmed", () => {
    const { app, id } = setUp("Write !`git status` there.\n\n```!\nls\n```");
    app.yes(id);
    expect(app.box.read(SKILL)).toContain("Write ! `git status` there.\n\n``` !\nls\n```");
  });

  it("stops at what would become an argument, until that is reworded", () => {
    const { app, id } = setUp('Run `cp "$1" out`.');
    expect(() => app.yes(id)).toThrow(/line 6 \(\$1.*replaced by the skill's arguments/);
    expect(
      app.preview(
        id,
        app.typed(id, (text) => `${text}Run !\`ls\`.`),
      ).hazards,
    ).toHaveLength(2);
    app.yes(
      id,
      app.typed(id, (text) => text.replace("$1", "${1}")),
    );
    expect(app.box.exists(SKILL)).toBe(true);
  });

  it.each([
    ["a user's skill", "scout", { [SKILL]: skillFile("scout") }],
    ["another skill's name", "scout", { [`${ROOT}/skills/other/SKILL.md`]: skillFile("scout") }],
    ["a command", "scout", { "project/.claude/commands/scout.md": "Go." }],
    ["a bundled skill", "simplify", {}],
  ])("does not take the name of %s", (_, name, files) => {
    const app = appWith({ [`project/.claude/agents/${name}.md`]: agentFile(name), ...files }, { dir: "." });
    const id = app.judge(name, "demote");
    expect(() => app.yes(id, { options: { "skill-name": name } })).toThrow("Choose another name");
    app.yes(id);
    expect(app.box.read(`project/.claude/skills/${name}-skill/SKILL.md`)).toContain(`name: "${name}-skill"`);
  });
});

it.each([
  ["demote", {}],
  ["improve", {}],
  ["merge", { into: "finder" }],
])("a %s of a plugin's agent writes the plugin's folder out", (kind, details) => {
  const box = sandbox({ [`${AGENTS}/finder.md`]: agentFile("finder") });
  install(box, { "agents/scout.md": agentFile("scout", "Finds.", "Run ${CLAUDE_PLUGIN_ROOT}/go.sh."), "go.sh": "" });
  const app = appAt(box);
  const { files, notes } = app.preview(app.judge("kit:scout", kind, details));
  expect(files[0].after).toContain(`Run ${box.at(ROOT, "plugins/cache/market/kit/1/go.sh")}.`);
  expect(notes.join()).toContain("can take that folder away");
});

it("no fix turns a skill's tools into a grant", () => {
  const { app } = setUp("Search.", {
    [`${ROOT}/skills/own/SKILL.md`]: "---\ndescription: Mine.\ntools: Bash\n---\nGo.\n",
  });
  const findings = app.workspace.scan.findings.filter(({ rule }) => rule.endsWith("skill-tools"));
  expect(findings.map(({ fix }) => Boolean(fix))).toEqual([false]);
});

describe("what Demote saves", () => {
  const netOf = ({ listingTokens, skillList }) => listingTokens.before - listingTokens.after - skillList.tokens;

  it("is net of the skill's line, in the preview and on the receipt", () => {
    const { app, id } = setUp();
    const outcomeOf = (options) => app.preview(id, { options }).outcome;
    expect(outcomeOf({}).skillList.words).toBe(8);
    expect(netOf(outcomeOf({ removal: "cut-down" }))).toBeLessThan(0);
    expect(netOf(outcomeOf({ unlisted: true }))).toBe(app.agentNamed("scout").listingTokens);
    const { skillList } = outcomeOf({});
    app.yes(id);
    expect(app.view(id).receipt.outcome.skillList).toEqual(skillList);
  });

  it("is net in a host whose list of skills is not read", () => {
    const agent = "---\ndescription: Finds code fast.\nmode: subagent\n---\nSearch.\n";
    const app = appWith({ "project/.opencode/agents/scout.md": agent }, { dir: "." });
    expect(app.preview(app.judge("scout", "demote")).outcome.skillList.words).toBe(3);
  });

  it("never hides a skill that a cut-down agent has to load", () => {
    const { app, id } = setUp();
    const { options, files } = app.preview(id, { options: { unlisted: true, removal: "cut-down" } });
    expect(options.find((option) => option.id === "unlisted")).toMatchObject({ value: false });
    expect(files.map(({ after }) => after).join()).not.toContain("disable-model-invocation");
  });
});

describe("a skill that Demote wrote with allowed-tools", () => {
  function setUpGrant() {
    const { app, id } = setUp("Search.", { [`${ROOT}/skills/own/SKILL.md`]: "---\nallowed-tools: Bash\n---\nGo.\n" });
    app.insist(
      id,
      app.typed(id, (text) => text.replace("\n---", "\nallowed-tools: Read, Bash\n---")),
    );
    return app;
  }

  it("is found in the journal, and repaired with later edits kept", () => {
    const { workspace, box } = setUpGrant();
    const [stale] = listSkillGrants(workspace);
    box.write(SKILL, `${box.read(SKILL)}Later.\n`);
    expect(() => answerSkillGrant(workspace, { ...stale, answer: "repair" })).toThrow("has changed");

    const grants = listSkillGrants(workspace);
    expect(grants).toMatchObject([{ path: "~/.claude/skills/scout/SKILL.md", tools: "Read, Bash" }]);
    answerSkillGrant(workspace, { ...grants[0], answer: "repair" });
    expect(box.read(SKILL)).toMatch(/often\.\n---\n\nSearch\.\nLater\.\n$/);
    expect(listSkillGrants(workspace)).toEqual([]);
  });

  it("is still there in another order, and the repair says what it leaves", () => {
    const { workspace, box } = setUpGrant();
    box.write(SKILL, `${box.read(SKILL).replace("Read, Bash", "Bash, Read")}Such as !\`make clean\`.\n`);
    expect(listSkillGrants(workspace)).toMatchObject([{ left: [expect.stringContaining("run as a shell command")] }]);
  });

  it("can be kept on purpose", () => {
    const { workspace, box } = setUpGrant();
    answerSkillGrant(workspace, { ...listSkillGrants(workspace)[0], answer: "keep" });
    expect([listSkillGrants(workspace), box.read(SKILL)]).toEqual([[], expect.stringContaining("allowed-tools")]);
  });
});
