import { describe, expect, it } from "vitest";
import { agentFile } from "@/lib/testing/sandbox";
import { summarize } from "../summary";
import { AGENTS, appWith, ROOT } from "./testing/app";

const SHIP = `${ROOT}/skills/ship/SKILL.md`;
const scout = (body, description = "Finds code.") => ({
  [`${AGENTS}/scout.md`]: agentFile("scout", description, body),
});
const finder = { [`${AGENTS}/finder.md`]: agentFile("finder", "Finds files.", "## Output\n\nPaths.") };

describe("a proposal does what its verdict says, or says that it does not", () => {
  it("a merge carries a long opening, without the persona", () => {
    const checklist = Array.from({ length: 12 }, (_, index) => `- Check number ${index}`).join("\n");
    const app = appWith({ ...finder, ...scout(`You are a scout.\n\n${checklist}\n\n## Output\n\nLines.`) });
    app.yes(app.judge("scout", "merge", { into: "finder" }));
    expect(app.box.read(`${AGENTS}/finder.md`)).toContain(`Paths.\n\n## Further instructions\n\n${checklist}\n`);
  });

  it.each([
    ["You are an expert in no-code tools. Check the schema.", "## Further instructions\n\nCheck the schema."],
    ["### Style\n\nBe brief.", "## Further instructions\n\n### Style\n\nBe brief."],
    ["## Style\n\nBe brief.", "## Style\n\nBe brief."],
  ])("a merge puts nothing of %j under the target's last heading", (own, added) => {
    const target = { [`${AGENTS}/finder.md`]: agentFile("finder", "Finds.", "## Never do\n\n- Drop tables") };
    const app = appWith({ ...target, ...scout(own) });
    app.yes(app.judge("scout", "merge", { into: "finder" }));
    expect(app.box.read(`${AGENTS}/finder.md`)).toContain(`- Drop tables\n\n${added}\n`);
    expect(app.ledger().scout.reason).not.toContain("nothing word for word");
  });

  it.each([
    ["Split files of > 500 lines.", "Split files of < 500 lines."],
    ["✅ Edit the tests", "❌ Edit the tests"],
  ])("a merge does not take “%s” as said by “%s”", (own, theirs) => {
    const target = { [`${AGENTS}/finder.md`]: agentFile("finder", "Finds.", `## Rules\n\n${theirs}`) };
    const app = appWith({ ...target, ...scout(`## Rules\n\n${own}`) });
    app.yes(app.judge("scout", "merge", { into: "finder" }));
    expect(app.box.read(`${AGENTS}/finder.md`)).toContain(own);
  });

  it("a merge that carries nothing says so", () => {
    const app = appWith({ ...finder, ...scout("You are a scout.\n\n## Output\n\nLines.") });
    expect(app.preview(app.judge("scout", "merge", { into: "finder", carryOver: "Nothing." })).notes).toContain(
      "As it stands, nothing is carried over to finder.",
    );
  });

  it("lines that still name a removed agent are what it breaks, until they are rewritten", () => {
    const app = appWith({
      ...finder,
      ...scout("Look."),
      [SHIP]: "---\nname: ship\ndescription: Ships.\n---\nAsk `scout`.\n",
    });
    const id = app.judge("scout", "merge", { into: "finder" });
    expect(app.preview(id, { options: { launches: false } }).outcome.breaks).toEqual([
      "1 line still launches scout: ~/.claude/skills/ship/SKILL.md:5.",
    ]);
    expect(app.preview(id).outcome.breaks).toEqual([]);
  });

  it("a merge points sure launches at the target unasked, and leaves the other lines", () => {
    const skill =
      "---\nname: ship\ndescription: Ships.\n---\nAsk `scout`.\n\nSee agents/scout.md.\n\nA scout is early.\n";
    const app = appWith({ ...finder, ...scout("Look."), [SHIP]: skill });
    app.yes(app.judge("scout", "merge", { into: "finder" }));
    expect(app.box.read(SHIP)).toBe(skill.replace("`scout`", "`finder`"));
  });

  it("but not at a target that loads in one project only", () => {
    const local = { "project/.claude/agents/finder.md": finder[`${AGENTS}/finder.md`] };
    const app = appWith({ ...local, ...scout("Look."), [SHIP]: "---\ndescription: Ships.\n---\nAsk `scout`.\n" });
    const { options, hazards } = app.preview(app.judge("scout", "merge", { into: "finder" }));
    expect(options).toContainEqual(expect.objectContaining({ id: "launches", value: false }));
    expect(hazards).toEqual([expect.stringContaining("It breaks /ship")]);
  });

  it("an inversion that its line would contradict is only marked, as is a description that promises restraint", () => {
    const app = appWith(
      scout("You review diffs.\n\n- Only report serious bugs. Ignore older code.", "Reviews code without nitpicks."),
    );
    const [file] = app.preview(app.judge("scout", "improve", { nos: { suppression: "It holds back." } })).files;
    expect(file.after).toBe(file.before);
    expect(file.marks).toMatchObject([{ line: 3 }, { line: 8, message: expect.stringMatching(/contradict/) }]);
  });

  it("a copy of a managed agent is no improvement until it is edited", () => {
    const app = appWith({ "managed/.claude/agents/scout.md": agentFile("scout") });
    const id = app.judge("scout", "improve");
    expect(app.preview(id).refusal).toContain("Nothing would change yet");
    const copy = app.preview(id).files.find(({ path }) => path.endsWith(".md"));
    expect(copy).toMatchObject({ before: "", original: agentFile("scout") });
    expect(
      app.preview(id, { edits: { [copy.id]: { text: `${copy.after}More.\n`, basis: copy.basis } } }).refusal,
    ).toBeNull();
  });

  it("a twin that comes out of the shadow inherits nothing from the one that was retired", () => {
    const app = appWith({ [`${AGENTS}/a.md`]: agentFile("twin"), [`${AGENTS}/b.md`]: agentFile("twin") });
    app.yes(app.judge("twin", "retire"));
    expect(summarize(app.workspace).rows).toMatchObject([{ verdict: null, needsReview: "new" }]);
    app.judge("twin", "keep");
    expect(Object.values(app.ledger()).map(({ verdict }) => verdict)).toEqual(["Retire", "Keep"]);
  });
});
