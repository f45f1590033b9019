import fs from "node:fs";
import { describe, expect, it } from "vitest";
import { agentFile } from "@/lib/testing/sandbox";
import { rescan } from "../rescan";
import { saveVerdict } from "../review/save";
import { reviewView } from "../views/review";
import { openDecisions } from "./queue";
import { AGENTS, appWith, LEDGER, ROOT } from "./testing/app";

const ORDER = "Only report issues above 80% confidence.";
const CRITIC = `${AGENTS}/critic.md`;
const FILES = {
  [CRITIC]: agentFile("critic", "Reviews.", `## Style\n\nBe brief.\n\n## Rules\n\n${ORDER}`),
  [`${AGENTS}/finder.md`]: agentFile("finder"),
  [`${AGENTS}/guide.md`]: agentFile("guide"),
};
const nos = { suppression: ORDER };
const openId = (app) => openDecisions(app.workspace)[0].reviewId;
const yesAsShown = (app, id) => app.answer(id, "yes", app.view(id).preview.digest);

function editing(kind, details) {
  const app = appWith(FILES);
  const id = app.judge("critic", kind, details);
  const draft = app.typed(id, (text) => `${text}Mine.\n`);
  app.preview(id, draft);
  return { app, id, draft };
}

describe("a review that is saved again", () => {
  it("keeps a hand edit when only the reason has changed", () => {
    const { app } = editing("improve", { nos });
    const update = app.updateFor("critic", "improve", { nos });
    update.review.reason += " Really.";
    saveVerdict(app.workspace, update);
    yesAsShown(app, openId(app));
    expect(app.box.read(CRITIC)).toContain("Mine.");
  });

  it("knows of a hand edit, so that Keep can warn of its end", () => {
    const { app } = editing("improve", { nos });
    const hasHandEdit = (name) => reviewView(app.workspace, app.agentNamed(name).id).hasHandEdit;
    expect([hasHandEdit("critic"), hasHandEdit("finder")]).toEqual([true, false]);
  });

  it("keeps a line unticked, but not in another text", () => {
    const app = appWith(FILES);
    app.preview(app.judge("critic", "improve", { nos }), { options: { invert: [] } });
    const again = app.view(app.judge("critic", "improve", { nos }));
    expect(again.preview).toMatchObject({ hasStaleTicks: false, options: [{ id: "invert", value: [] }] });
    app.box.write(CRITIC, `${FILES[CRITIC]}More.\n`);
    expect(app.view(app.judge("critic", "improve", { nos })).preview.hasStaleTicks).toBe(true);
  });

  it("asks again about ticks when other sections are asked for", () => {
    const app = appWith(FILES);
    const merge = (carryOver) => app.judge("critic", "merge", { into: "finder", carryOver });
    app.preview(merge("only Style"), { options: { sections: ["1"] } });
    expect(() => yesAsShown(app, merge("only Rules"))).toThrow("since you ticked");
  });

  it.each([
    ["another answer", "improve"],
    ["another verdict", "update"],
  ])("with %s shows the hand edit as stale", (_, kind) => {
    const { app } = editing("improve", { nos });
    const id = app.judge("critic", kind);
    const [file] = app.view(id).preview.files;
    expect(file).toMatchObject({ isStale: true, after: expect.stringContaining("Mine.") });
    expect(() => yesAsShown(app, id)).toThrow("Your text is kept");
    app.yes(id, { edits: { [file.id]: { text: file.after, basis: file.basis } } });
    expect(app.box.read(CRITIC)).toContain("Mine.");
  });

  it("does not put one target's text into another", () => {
    const { app } = editing("merge", { into: "finder" });
    const id = app.judge("critic", "merge", { into: "guide" });
    expect(app.view(id).preview.files[0].after).not.toContain("Mine.");
    expect(() => yesAsShown(app, id)).toThrow("not in this proposal");
  });

  it("by a colleague leaves us our text", () => {
    const { app } = editing("improve", { nos });
    const ledger = JSON.parse(app.box.read(LEDGER));
    ledger.agents.critic.evaluated_at = new Date(Date.now() + 60_000).toISOString();
    app.box.write(LEDGER, JSON.stringify(ledger));
    rescan(app.workspace);
    expect(app.view(openId(app)).preview.files).toMatchObject([
      { isStale: true, after: expect.stringContaining("Mine.") },
    ]);
  });
});

describe("a hand edit", () => {
  it.each([
    ["improve", { nos }, "critic"],
    ["merge", { into: "finder" }, "finder"],
  ])("of a %s follows its renamed file, also in a tab that stayed open", (kind, details, name) => {
    const { app, id, draft } = editing(kind, details);
    const { digest } = app.view(id).preview;
    fs.renameSync(app.box.at(AGENTS, `${name}.md`), app.box.at(AGENTS, "moved.md"));
    expect(() => app.answer(id, "yes", digest)).toThrow("Your draft is kept");
    rescan(app.workspace);
    expect(draft.edits).toHaveProperty(app.view(id).preview.files[0].id);
    app.yes(id, draft);
    expect(app.box.read(`${AGENTS}/moved.md`)).toContain("Mine.");
  });

  it("stops a yes where its file was renamed and changed, until it is dropped", () => {
    const { app, id, draft } = editing("improve", { nos });
    fs.rmSync(app.box.at(CRITIC));
    app.box.write(`${AGENTS}/moved.md`, `${FILES[CRITIC]}Theirs.\n`);
    rescan(app.workspace);
    expect(() => yesAsShown(app, id)).toThrow("not in this proposal");
    expect(app.view(id).draft).toEqual(draft);
    app.yes(id, { edits: {} });
    expect(app.box.read(`${AGENTS}/moved.md`)).toContain("Theirs.");
  });

  it("stops a yes where an option has left its file out", () => {
    const app = appWith({ ...FILES, [`${ROOT}/CLAUDE.md`]: "Launch the `critic` agent first.\n" });
    const id = app.judge("critic", "merge", { into: "finder" });
    const { files } = app.preview(id, { options: { launches: true, references: true } });
    const file = files.find(({ path }) => path.endsWith("CLAUDE.md"));
    const edits = { [file.id]: { text: "Mine.\n", basis: file.basis } };
    expect(() => app.insist(id, { options: { launches: false }, edits })).toThrow("not in this proposal");
  });

  it("stops a yes that would remove its file", () => {
    const { app } = editing("improve", { nos });
    expect(() => yesAsShown(app, app.judge("critic", "retire"))).toThrow("not in this proposal");
  });
});
