import { eq } from "drizzle-orm";
import { describe, expect, it } from "vitest";
import { reviews } from "@/db/schema/audits";
import { agentFile } from "@/lib/testing/sandbox";
import { rescan } from "../rescan";
import { saveProgress, saveVerdict } from "../review/save";
import { findLatestReview } from "../review/stored";
import { AGENTS, appWith, ROOT } from "./testing/app";

const SCOUT = `${AGENTS}/scout.md`;
const FINDER = `${AGENTS}/finder.md`;
const scout = (body) => agentFile("scout", "Finds code.", body);
const files = { [SCOUT]: scout("## Maps\n\nDraw one.\n\n## Notes\n\nTake some."), [FINDER]: agentFile("finder") };
const append = (app, file, line) => app.box.write(file, `${app.box.read(file)}${line}\n`);

describe("a hand edit", () => {
  it.each([
    ["demote", {}, `${ROOT}/skills/scout/SKILL.md`],
    ["merge", { into: "finder" }, FINDER],
  ])("of a %s goes stale with the source, and is kept", (kind, details, written) => {
    const app = appWith(files);
    const id = app.judge("scout", kind, details);
    const draft = app.typed(id, (text) => `${text}Mine.\n`);
    app.preview(id, draft);
    append(app, SCOUT, "Added in an editor.");

    const { preview, warnings } = app.view(id);
    expect(warnings).toEqual(["scout has changed since it was judged."]);
    const [file] = preview.files;
    expect(file).toMatchObject({ isStale: true, after: expect.stringContaining("Mine.") });
    expect(file.proposed).toContain("Added in an editor.");
    expect(() => app.answer(id, "yes", preview.digest)).toThrow("Your text is kept");
    expect(app.box.exists(SCOUT)).toBe(true);

    app.yes(id, { edits: { [file.id]: { text: `${file.proposed}Mine.\n`, basis: file.basis } } });
    expect(app.box.read(written)).toContain("Added in an editor.\nMine.\n");
  });

  it("that was stored without its sources is stale, unless its own file is the only one", () => {
    const app = appWith(files);
    const demotion = app.judge("scout", "demote");
    const [skill] = app.preview(demotion, { edits: { skill: { text: "Old draft.", basis: "new" } } }).files;
    expect(skill).toMatchObject({ isStale: true, after: "Old draft." });

    const [own] = app.preview(app.judge("finder", "improve")).files;
    expect(own.basis).toBe(app.agentNamed("finder").sha256);
  });
});

it("ticks are not applied to another text", () => {
  const app = appWith(files);
  const id = app.judge("scout", "merge", { into: "finder" });
  const draft = { options: { sections: ["1"] } };
  expect(app.preview(id, draft).refusal).toBeNull();
  app.box.write(SCOUT, app.box.read(SCOUT).replace("## Maps", "## First\n\nPack.\n\n## Maps"));

  const { hasStaleTicks, ticksBasis } = app.preview(id, draft);
  expect(hasStaleTicks).toBe(true);
  expect(() => app.yes(id, draft)).toThrow("since you ticked");
  app.yes(id, { options: { sections: ["2"] }, ticksBasis });
  expect(app.box.read(FINDER)).toMatch(/## Maps\n\nDraw one\.\n$/);
});

describe("a cited line", () => {
  const ORDER = "Only report issues that you are 90% sure of.";
  const NEW = "Keep the cache warm.";
  const nos = { constraint: "Line 7 is a script." };
  const markedIn = (app, id) => {
    const [{ marks, after }] = app.view(id).preview.files;
    return marks.filter(({ message }) => message.includes("a script")).map(({ line }) => after.split("\n")[line - 1]);
  };
  const setUp = () => appWith({ [SCOUT]: scout("Read.\nGo step by step.") });

  it("is followed when a sentence is put in its place", () => {
    const app = appWith({ [SCOUT]: scout(`Read.\n${ORDER}`) });
    const id = app.judge("scout", "improve", { nos: { suppression: "Line 7 sets a threshold." } });
    app.box.write(SCOUT, scout(`Read.\n${NEW}\n${ORDER}`));
    expect(app.view(id).options[0].choices).toMatchObject([{ label: "Line 8" }]);
    app.yes(id);
    expect(app.box.read(SCOUT)).toContain(NEW);
    expect(app.box.read(SCOUT)).not.toContain(ORDER);
  });

  it("is anchored when the answer is given, not when the verdict is saved", () => {
    const app = setUp();
    saveProgress(app.workspace, app.updateFor("scout", "improve", { nos }));
    app.box.write(SCOUT, scout(`Read.\n${NEW}\nGo step by step.`));
    rescan(app.workspace);
    saveVerdict(app.workspace, app.updateFor("scout", "improve", { nos }));
    const { id } = findLatestReview(app.workspace.db, app.agentNamed("scout").id);
    expect(markedIn(app, id)).toEqual(["Go step by step."]);
  });

  it("is said to be gone", () => {
    const app = setUp();
    const id = app.judge("scout", "improve", { nos });
    app.box.write(SCOUT, scout(`Read.\n${NEW}`));
    expect(markedIn(app, id)).toEqual([]);
    expect(app.view(id).preview.notes.join()).toContain("“Go step by step.”, can no longer be found");
  });

  it("of a review without anchors holds only in the text that was judged", () => {
    const app = setUp();
    const id = app.judge("scout", "improve", { nos });
    app.workspace.db.update(reviews).set({ citations: null }).where(eq(reviews.id, id)).run();
    expect(markedIn(app, id)).toEqual(["Go step by step."]);
    app.box.write(SCOUT, scout(`Read.\n${NEW}\nGo step by step.`));
    expect(markedIn(app, id)).toEqual([]);
    expect(app.view(id).preview.notes.join()).toContain("line numbers are not followed");
  });
});
