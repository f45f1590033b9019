import { describe, expect, it } from "vitest";
import { agentFile } from "@/lib/testing/sandbox";
import { summarize } from "../summary";
import { AGENTS, deskWith, ROOT } from "./testing/desk";

const SHIP = `${ROOT}/skills/ship/SKILL.md`;
const scout = (body, description = "Finds code.") => ({
  [`${AGENTS}/scout.md`]: agentFile("scout", description, body),
});
const finder = { [`${AGENTS}/finder.md`]: agentFile("finder", "Finds files.", "## Output\n\nPaths.") };

describe("a proposal does what its verdict says, or says that it does not", () => {
  it("a merge carries a long opening, without the persona", () => {
    const checklist = Array.from({ length: 12 }, (_, index) => `- Check number ${index}`).join("\n");
    const desk = deskWith({ ...finder, ...scout(`You are a scout.\n\n${checklist}\n\n## Output\n\nLines.`) });
    desk.yes(desk.judge("scout", "merge", { into: "finder" }));
    expect(desk.box.read(`${AGENTS}/finder.md`)).toContain(`Paths.\n\n${checklist}\n`);
  });

  it("a merge that carries nothing says so", () => {
    const desk = deskWith({ ...finder, ...scout("You are a scout.\n\n## Output\n\nLines.") });
    expect(desk.preview(desk.judge("scout", "merge", { into: "finder" })).notes).toContain(
      "As it stands, nothing is carried over to finder.",
    );
  });

  it("lines that still name a removed agent are what it breaks, until they are rewritten", () => {
    const desk = deskWith({
      ...finder,
      ...scout("Look."),
      [SHIP]: "---\nname: ship\ndescription: Ships.\n---\nAsk `scout`.\n",
    });
    const id = desk.judge("scout", "merge", { into: "finder" });
    expect(desk.preview(id).outcome.breaks).toEqual(["1 line still names scout: ~/.claude/skills/ship/SKILL.md:5."]);
    expect(desk.preview(id, { options: { references: true } }).outcome.breaks).toEqual([]);
  });

  it("an inversion leaves no contradiction on its line, and marks a description that promises restraint", () => {
    const desk = deskWith(
      scout("You review diffs.\n\n- Only report serious bugs. Ignore older code.", "Reviews code without nitpicks."),
    );
    const [file] = desk.preview(desk.judge("scout", "improve", { nos: { suppression: "It holds back." } })).files;
    expect(file.after).not.toMatch(/Only report|Ignore/);
    expect(file.marks).toMatchObject([{ line: 3 }]);
  });

  it("a copy of a managed agent is no improvement until it is edited", () => {
    const desk = deskWith({ "managed/.claude/agents/scout.md": agentFile("scout") });
    const id = desk.judge("scout", "improve");
    expect(desk.preview(id).refusal).toContain("Nothing would change yet");
    const copy = desk.preview(id).files.find(({ path }) => path.endsWith(".md"));
    expect(
      desk.preview(id, { edits: { [copy.id]: { text: `${copy.after}More.\n`, basis: copy.basis } } }).refusal,
    ).toBeNull();
  });

  it("a twin that comes out of the shadow inherits nothing from the one that was retired", () => {
    const desk = deskWith({ [`${AGENTS}/a.md`]: agentFile("twin"), [`${AGENTS}/b.md`]: agentFile("twin") });
    desk.yes(desk.judge("twin", "retire"));
    expect(summarize(desk.workspace).rows).toMatchObject([{ verdict: null, needsReview: "new" }]);
    desk.judge("twin", "keep");
    expect(Object.values(desk.ledger()).map(({ verdict }) => verdict)).toEqual(["Retire", "Keep"]);
  });
});
