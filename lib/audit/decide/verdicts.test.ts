import fs from "node:fs";
import { describe, expect, it } from "vitest";
import { agentFile } from "@/lib/testing/sandbox";
import { dismissCandidate } from "../dismissals";
import { rescan } from "../rescan";
import { nextToReview } from "../review/queue";
import { summarize } from "../summary";
import { AGENTS, appWith, ROOT, treeOf } from "./testing/app";

const SCOUT = `${AGENTS}/scout.md`;
const optionOf = (preview, id) => preview.options.find((option) => option.id === id);
const kindsOf = (preview) => preview.files.map(({ kind, path }) => `${kind} ${path}`);

describe("Improve", () => {
  const ORDER = "- Only report issues with confidence above 80%.";
  const HOLDS_BACK = { nos: { suppression: "It holds findings back." } };
  const suppressing = {
    [SCOUT]: agentFile("scout", "Reviews code.", `Review the diff.\n\n${ORDER}\n- Name the file.`),
  };
  const EXAMPLE = "<example>user: find the login code assistant: I will ask scout</example>";

  it("inverts an order where it stood", () => {
    const app = appWith(suppressing);
    const id = app.judge("scout", "improve", HOLDS_BACK);
    const { files, outcome } = app.preview(id);
    expect(files).toMatchObject([{ kind: "edit", added: 1, removed: 1 }]);
    expect(outcome).toMatchObject({ cures: ["scout goes from 1 suppression candidate to 0."], breaks: [] });

    app.yes(id);
    expect(app.box.read(SCOUT)).toBe(files[0].after);
    expect(app.box.read(SCOUT)).toMatch(/Review the diff\.\n\n- .*(every|all).*\n- Name the file\.\n$/i);
  });

  it("leaves a dismissed candidate unticked, and only marks a line that the evidence cites", () => {
    const app = appWith(suppressing);
    const agentId = app.agentNamed("scout").id;
    const [{ text }] = app.agentNamed("scout").suppression;
    dismissCandidate(app.workspace, { agentId, kind: "suppression", text, dismissed: true });
    const preview = app.preview(app.judge("scout", "improve", { nos: { suppression: "Line 9 narrows it." } }));
    expect(optionOf(preview, "invert")).toMatchObject({ choices: [{ label: "Line 8" }], value: [] });
    expect(preview.files).toMatchObject([{ added: 0, marks: [{ line: 9, stock: { old: "Name the file." } }] }]);
  });

  it("moves examples, inverts and fixes in one change, and shows the saving", () => {
    const file = agentFile("scout", `Reviews code. ${EXAMPLE}`, `Review the diff.\n${ORDER}`, "allowed-tools: Read\n");
    const app = appWith({ [SCOUT]: file });
    const id = app.judge("scout", "improve", { nos: { ...HOLDS_BACK.nos, residency: "Examples in it." } });
    const { files, outcome, notes } = app.preview(id);
    expect(notes).toEqual([]);
    expect(files[0].after).toMatch(/^---\nname: scout\ndescription: Reviews code\.\ntools: Read\n---\n/);
    expect(files[0].after).toContain(`\n\n## Example requests\n\n${EXAMPLE}\n`);
    expect(files[0].after).not.toContain(ORDER);
    expect(outcome).toMatchObject({ descWords: { before: 12, after: 2 }, totalDescWords: { before: 12, after: 2 } });
  });

  it("repairs a file that does not load", () => {
    const app = appWith({ [SCOUT]: `\n${agentFile("scout")}` });
    const id = app.judge("scout.md", "improve");
    expect(app.preview(id).outcome.cures).toContain("scout loads.");
    app.yes(id);
    expect(app.box.read(SCOUT)).toBe(agentFile("scout"));
  });

  it("repairs UTF-16 by saving it as UTF-8", () => {
    const app = appWith({ [SCOUT]: Buffer.from(`\uFEFF${agentFile("scout")}`, "utf16le") });
    const id = app.judge("scout.md", "improve");
    const { files, outcome } = app.preview(id);
    expect(files[0].notes).toEqual(["The file is UTF-16, and is saved as UTF-8."]);
    expect(outcome.cures).toContain("scout loads.");
    app.yes(id);
    expect(app.box.read(SCOUT)).toBe(agentFile("scout"));
  });

  it("moves the examples of a file that only its repair makes readable", () => {
    const app = appWith({ [SCOUT]: agentFile("scout", `Finds code. ${EXAMPLE}`) });
    const id = app.judge("scout", "improve", { nos: { residency: "Examples in it." } });
    app.box.write(SCOUT, `\n${app.box.read(SCOUT)}`);
    expect(app.preview(id).files[0].after).toBe(
      agentFile("scout", "Finds code.", `Do the work.\n\n## Example requests\n\n${EXAMPLE}`),
    );
  });

  it("marks what is left to the reviewer, until the line is edited", () => {
    const app = appWith({ [SCOUT]: agentFile("scout", "Finds code.", "Look.\nALWAYS open every file.") });
    const id = app.judge("scout", "improve", { nos: { constraint: "It shouts." } });
    expect(app.preview(id)).toMatchObject({
      refusal: expect.stringMatching(/Nothing would change yet/),
      files: [{ marks: [{ line: 7, message: "Over-constrained: ALWAYS" }] }],
    });
    const marksAfter = (from, to) =>
      app.preview(
        id,
        app.typed(id, (text) => text.replace(from, to)),
      ).files[0].marks;
    expect(marksAfter("Look.", "Look.\nClosely.")).toMatchObject([{ line: 8 }]);
    expect(marksAfter("ALWAYS open", "Open")).toEqual([]);
  });

  it.each([
    ["---\nname", "name", /scout no longer loads/],
    ["name: scout", "name: ranger", /now called ranger/],
    ["Do the work.", "See [the guide](gone.md).", /gone\.md/],
  ])("says what replacing %j breaks", (from, to, message) => {
    const app = appWith({ [SCOUT]: agentFile("scout") });
    const id = app.judge("scout", "improve");
    const { outcome } = app.preview(
      id,
      app.typed(id, (text) => text.replace(from, to)),
    );
    expect(outcome.breaks.join("\n")).toMatch(message);
  });
});

describe("Update", () => {
  it("makes the fixes that are ticked, and marks the rest", () => {
    const more = "model: claude-3-opus-20240229\nallowed-tools: Read\n";
    const app = appWith({ [SCOUT]: agentFile("scout", "Finds code.", "Run `oldtool --go`.", more) });
    const id = app.judge("scout", "update", { evidence: "Line 8 runs a tool that is gone." });
    const all = app.preview(id);
    expect(all.files[0].after).toContain("model: opus\ntools: Read\n");
    expect(all.files[0].marks).toEqual([{ line: 8, message: "Line 8 runs a tool that is gone." }]);

    const [model] = optionOf(all, "fixes").value;
    app.yes(id, { options: { fixes: [model] } });
    expect(app.box.read(SCOUT)).toContain("model: opus\nallowed-tools: Read\n");
  });
});

describe("Merge", () => {
  const SKILL = `${ROOT}/skills/ship/SKILL.md`;
  const SETTINGS = `${ROOT}/settings.json`;
  const body =
    "# Checker\n\nYou check.\n\n## Steps\n\nRead it twice.\n\n## Tone\n\nBe kind.\n\n## Secrets\n\nLook for keys.\n\n### Where\n\nIn .env.";
  const files = {
    [`${AGENTS}/code-checker.md`]: agentFile("code-checker", "Checks diffs.", body, "tools: Read, Grep, Bash\n"),
    [`${AGENTS}/reviewer.md`]: agentFile(
      "reviewer",
      "Reviews.",
      "## Steps\n\nRead it.\n\n## Tone\n\nBe kind.",
      "tools: Read\norigin: acme\n",
    ),
    [SKILL]:
      "---\nname: ship\ndescription: Ships.\n---\nAsk code-checker (agents/code-checker.md), not code-checker-2.\n",
    [SETTINGS]: '{ "permissions": { "ask": ["Agent(code-checker)"] } }',
  };

  it("carries over the unique sections and tools, and removes the source", () => {
    const app = appWith(files);
    app.judge("reviewer", "keep");
    const id = app.judge("code-checker", "merge", { into: "reviewer" });
    const view = app.view(id);
    expect(view).toMatchObject({ title: "Merge code-checker into reviewer", coveredBy: "reviewer" });
    expect(view.warnings).toEqual([expect.stringMatching(/origin of reviewer is acme/)]);
    expect(view.impact.map(({ source, line }) => `${source}:${line}`).sort()).toEqual(["settings:1", "skill:5"]);
    expect(optionOf(view, "sections").choices.map(({ label }) => label)).toEqual(["The opening", "Steps", "Secrets"]);
    expect(kindsOf(view.preview)).toEqual([
      "edit ~/.claude/agents/reviewer.md",
      "edit ~/.claude/skills/ship/SKILL.md",
      "delete ~/.claude/agents/code-checker.md",
    ]);

    expect(() => app.yes(id, { options: { launches: false } })).toThrow(
      /It breaks \/ship: code-checker is still launched at .*SKILL\.md:5/,
    );
    app.yes(id);
    expect(app.box.read(`${AGENTS}/reviewer.md`)).toBe(
      `${files[`${AGENTS}/reviewer.md`].replace("tools: Read", "tools: Read, Grep, Bash")}\n## Further instructions\n\nYou check.\n\n## Steps\n\nRead it twice.\n\n${body.slice(body.indexOf("## Secrets"))}\n`,
    );
    expect(app.box.exists(`${AGENTS}/code-checker.md`)).toBe(false);
    expect(app.view(id).receipt).toMatchObject({
      action: "applied",
      outcome: {
        totalDescWords: { before: 3, after: 1 },
        breaks: [],
      },
      notes: [
        expect.stringMatching(/^As applied, it carried over/),
        expect.stringMatching(/^reviewer .* review is stale/),
      ],
    });
  });

  it("follows the reviewer's picks, and rewrites references but never settings", () => {
    const app = appWith(files);
    const id = app.judge("code-checker", "merge", { into: "reviewer" });
    app.yes(id, { options: { sections: [], tools: ["Grep"], references: true } });
    expect(app.box.read(`${AGENTS}/reviewer.md`)).toBe(
      files[`${AGENTS}/reviewer.md`].replace("tools: Read", "tools: Read, Grep"),
    );
    expect(app.box.read(SKILL)).toContain("Ask reviewer (agents/reviewer.md), not code-checker-2.");
    expect(app.box.read(SETTINGS)).toBe(files[SETTINGS]);
  });

  it("does not turn a denial of the source into one of the target", () => {
    const lead = agentFile("lead", "Leads.", "Lead.", "disallowedTools: Agent(code-checker)\n");
    const app = appWith({ ...files, [`${AGENTS}/lead.md`]: lead });
    app.yes(app.judge("code-checker", "merge", { into: "reviewer" }), { options: { references: true } });
    expect(app.box.read(`${AGENTS}/lead.md`)).toBe(lead);
  });

  it("writes nothing to the target of an exact copy", () => {
    const app = appWith({ [SCOUT]: agentFile("scout"), [`${AGENTS}/copy.md`]: agentFile("copy") });
    const id = app.judge("copy", "merge", { into: "scout" });
    app.yes(id);
    expect(kindsOf(app.view(id).receipt.change)).toEqual(["delete ~/.claude/agents/copy.md"]);
  });

  it("refuses once the target is gone", () => {
    const app = appWith(files);
    const id = app.judge("code-checker", "merge", { into: "reviewer" });
    fs.rmSync(app.box.at(AGENTS, "reviewer.md"));
    expect(() => app.yes(id)).toThrow(/reviewer is no longer there/);
  });
});

describe("Demote", () => {
  const SKILL = `${ROOT}/skills/scout/SKILL.md`;
  const scout = agentFile("scout", "Finds code. Use it often.", "Search widely.", "tools: Read, Grep\n");

  it("writes a skill that the scan then finds, and removes the agent", () => {
    const app = appWith({ [SCOUT]: scout });
    app.yes(app.judge("scout", "demote"));
    expect(app.box.read(SKILL)).toBe(
      "---\nname: scout\ndescription: Finds code. Use it often.\n---\n\nSearch widely.\n",
    );
    expect(app.workspace.scan).toMatchObject({ agents: [], companions: [{ kind: "skill", name: "scout" }] });
  });

  it("can cut the agent down instead", () => {
    const app = appWith({ [SCOUT]: scout });
    app.yes(app.judge("scout", "demote"), { options: { removal: "cut-down" } });
    expect(app.box.read(SCOUT)).toBe(
      agentFile("scout", "Finds code.", "Load the `scout` skill and follow it.", "tools: Read, Grep, Skill\n"),
    );
    expect(app.ledger().scout).toMatchObject({ action: "applied", sha256: app.agentNamed("scout").sha256 });
  });

  it("never overwrites a skill, and takes another name", () => {
    const app = appWith({ [SCOUT]: scout, [SKILL]: "Mine." });
    const id = app.judge("scout", "demote");
    expect(() => app.yes(id, { options: { "skill-name": "scout" } })).toThrow(/already called scout/);
    expect(() => app.yes(id, { options: { "skill-name": "../agents/x" } })).toThrow(/lower-case letters/);
    app.yes(id, { options: { "skill-name": "search" } });
    expect(app.box.read(SKILL)).toBe("Mine.");
    expect(app.box.read(`${ROOT}/skills/search/SKILL.md`)).toMatch(/^name: "search"$/m);
  });

  it("asks where the skill of a plain folder goes, and keeps it away from agents", () => {
    const app = appWith({ "project/defs/scout.md": scout }, { dir: "defs" });
    fs.symlinkSync("defs", app.box.at("project/alias"));
    const id = app.judge("scout", "demote");
    expect(app.preview(id).refusal).toMatch(/Folder for skills/);
    for (const folder of ["defs/skills", "alias/skills", "~/.claude/agents/skills", "../other/.claude/agents"])
      expect(app.preview(id, { options: { folder } }).refusal).toMatch(/would be read as an agent/);
    app.yes(id, { options: { folder: "~/.claude/skills" } });
    expect(app.box.exists(SKILL)).toBe(true);
  });
});

describe("Dissolve and Retire", () => {
  it("offers a record with the next number", () => {
    const old = { [`${ROOT}/docs/adr/0007-tabs.md`]: "", [`${ROOT}/docs/adr/2025-01-02-notes.md`]: "" };
    const app = appWith({ [SCOUT]: agentFile("scout"), ...old });
    const id = app.judge("scout", "dissolve");
    expect(kindsOf(app.preview(id))).toEqual(["delete ~/.claude/agents/scout.md"]);
    app.yes(id, { options: { record: true } });
    expect(app.box.read(`${ROOT}/docs/adr/0008-dissolve-scout.md`)).toMatch(
      /^# 0008\. Dissolve the scout[\s\S]*Plan mode/,
    );
  });

  it("warns that a shadowed copy comes alive", () => {
    const app = appWith({
      [SCOUT]: agentFile("scout", "The old one, at length."),
      "project/.claude/agents/scout.md": agentFile("scout"),
    });
    expect(app.preview(app.judge("scout", "retire")).outcome).toMatchObject({
      breaks: ["~/.claude/agents/scout.md is no longer shadowed, and loads as scout."],
      totalDescWords: { before: 3, after: 5 },
    });
  });

  it("does not count a removed file's findings as cured", () => {
    const app = appWith({ [SCOUT]: agentFile("scout", "Finds.", "Go.", "allowed-tools: Read\n") });
    expect(app.preview(app.judge("scout", "retire")).outcome).toMatchObject({ cures: [], breaks: [] });
  });
});

describe("an installed plugin's agent", () => {
  const PLUGIN = `${ROOT}/plugins/cache/shop/kit/1.0.0`;
  const SETTINGS = `${ROOT}/settings.json`;
  function installed() {
    const app = appWith({
      [`${PLUGIN}/.claude-plugin/plugin.json`]: '{ "name": "kit" }',
      [`${PLUGIN}/agents/scout.md`]: agentFile("scout", "Finds code.", "Only report issues with confidence above 80%."),
      [SETTINGS]: '{\r\n\t"enabledPlugins": { "kit@shop": true }\r\n}',
    });
    const plugins = { "kit@shop": [{ scope: "user", installPath: app.box.at(PLUGIN), version: "1.0.0" }] };
    app.box.write(`${ROOT}/plugins/installed_plugins.json`, JSON.stringify({ version: 2, plugins }));
    const inPlugin = () => Object.entries(treeOf(app.box)).filter(([file]) => file.startsWith(PLUGIN));
    return { app, inPlugin, untouched: inPlugin() };
  }

  it("is retired by a deny rule, in the settings' own format", () => {
    const { app, inPlugin, untouched } = installed();
    const id = app.judge("kit:scout", "retire");
    expect(optionOf(app.preview(id), "removal").choices).toHaveLength(2);
    app.yes(id);
    expect(app.box.read(SETTINGS)).toMatch(/^\{\r\n\t"enabledPlugins": \{ "kit@shop": true \},\r\n\t"permissions"/);
    expect(app.agentNamed("kit:scout").status).toBe("disabled");
    expect(inPlugin()).toEqual(untouched);
  });

  it("is improved as a copy", () => {
    const { app, inPlugin, untouched } = installed();
    const id = app.judge("kit:scout", "improve", { nos: { suppression: "A threshold." } });
    expect(app.preview(id).outcome).toMatchObject({
      descWords: { before: 2, after: 2 },
      breaks: [expect.stringMatching(/now called scout/)],
    });
    app.yes(id);
    expect(app.agentNamed("scout")).toMatchObject({ status: "active", scope: "user", suppression: [] });
    expect(app.agentNamed("kit:scout").status).toBe("disabled");
    expect(inPlugin()).toEqual(untouched);
  });

  it("hands its verdict to the copy, which is not reviewed again until it changes", () => {
    const { app } = installed();
    const copyRow = () => summarize(app.workspace).rows.find(({ name }) => name === "scout");
    app.yes(app.judge("kit:scout", "improve", { nos: { suppression: "A threshold." } }));
    expect(nextToReview(app.workspace)).toBeNull();
    expect(copyRow()).toMatchObject({ verdict: "Improve", action: "applied", needsReview: null });

    fs.appendFileSync(app.agentNamed("scout").path, "More.\n");
    rescan(app.workspace);
    expect(nextToReview(app.workspace)?.name).toBe("scout");
    expect(copyRow()).toMatchObject({ verdict: null, needsReview: "new" });
  });
});
