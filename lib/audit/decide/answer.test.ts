import fs from "node:fs";
import { describe, expect, it } from "vitest";
import { agentFile } from "@/lib/testing/sandbox";
import { closeAudit, startAudit } from "../audits";
import { readStandings } from "../standing/standings";
import { reopenDecision } from "./answer";
import { changeDetail, changeHistory } from "./history";
import { openDecisions, wordsAfterDecisions } from "./queue";
import { undoChange } from "./recovery";
import { AGENTS, appAt, appWith, LEDGER, treeOf } from "./testing/app";

const SCOUT = `${AGENTS}/scout.md`;
const ORIGINAL = agentFile("scout");
const EDITED = ORIGINAL.replace("Do the work.", "Do it well.");
const stale = expect.objectContaining({ code: "stale" });
const namesOpen = (app) => openDecisions(app.workspace).map(({ name }) => name);

function improving(app = appWith({ [SCOUT]: ORIGINAL })) {
  const id = app.judge("scout", "improve");
  const draft = app.typed(id, () => EDITED);
  return { app, id, draft, digest: app.preview(id, draft).digest };
}

describe("the queue", () => {
  const files = Object.fromEntries(["a", "b", "c", "d"].map((name) => [`${AGENTS}/${name}.md`, agentFile(name)]));

  it("edits an agent before merging into it, and counts what the removals free", () => {
    const app = appWith(files);
    app.judge("a", "retire");
    app.judge("b", "merge", { into: "c" });
    app.judge("c", "improve");
    app.judge("d", "keep");
    expect(namesOpen(app)).toEqual(["c", "b", "a"]);
    expect(wordsAfterDecisions(app.workspace)).toEqual({ words: 6, characters: 2 * "aDoes a work.".length });
  });

  it("brings a skip back in the next audit, and a no never", () => {
    const app = appWith(files);
    let clock = Date.now();
    app.workspace.now = () => ++clock;
    const [skipped, declined] = [app.judge("a", "retire"), app.judge("b", "retire")];
    const before = treeOf(app.box);
    app.answer(skipped, "skip");
    app.answer(declined, "no");
    expect(app.ledger()).toMatchObject({ a: { action: "skipped" }, b: { action: "declined" } });
    expect(app.view(skipped)).toMatchObject({ preview: null, receipt: { action: "skipped", change: null } });
    expect(namesOpen(app)).toEqual([]);
    expect(treeOf(app.box)).toEqual(before);

    closeAudit(app.workspace);
    startAudit(app.workspace, { mode: "changed" });
    expect(namesOpen(app)).toEqual(["a"]);
    app.answer(skipped, "skip");
    expect(namesOpen(app)).toEqual([]);

    reopenDecision(app.workspace, declined);
    expect([namesOpen(app), app.ledger().b.action]).toEqual([["b"], "pending"]);
  });

  it("leaves out another project's decisions", () => {
    const app = appWith({
      "project/.claude/agents/a.md": agentFile("a"),
      "other/.claude/agents/b.md": agentFile("b"),
    });
    app.judge("a", "retire");
    expect(namesOpen(appAt(app.box, { dir: app.box.at("other") }))).toEqual([]);
  });

  it("lets a decision on a file that has gone be declined", () => {
    const app = appWith(files);
    const id = app.judge("a", "retire");
    fs.rmSync(app.box.at(AGENTS, "a.md"));
    expect(app.view(id).preview).toMatchObject({ files: [], refusal: expect.stringMatching(/not in this scan/) });
    app.answer(id, "no");
    expect(namesOpen(app)).toEqual([]);
  });
});

describe("a yes", () => {
  it("moves the judged hash to the new text, and an undo moves it back", () => {
    const { app, id, digest } = improving();
    const judged = app.ledger().scout;
    const { changeId } = app.answer(id, "yes", digest);
    const agent = app.agentNamed("scout");
    expect(app.box.read(SCOUT)).toBe(EDITED);
    expect(app.ledger().scout).toMatchObject({ verdict: "Improve", action: "applied", sha256: agent.sha256 });
    expect(readStandings(app.workspace).get(agent.id).cause).toBeNull();

    undoChange(app.workspace, changeId);
    expect(app.box.read(SCOUT)).toBe(ORIGINAL);
    expect(app.ledger().scout).toEqual({ ...judged, mtime: expect.any(String) });
    expect(app.view(id)).toMatchObject({ action: "pending", warnings: [], preview: { digest } });
    expect(app.answer(id, "yes", digest).changeId).not.toBe(changeId);
    expect(app.box.read(SCOUT)).toBe(EDITED);
  });

  it("writes nothing before it is given, and the draft outlives a restart", () => {
    const { app, id, draft, digest } = improving();
    expect(app.box.read(SCOUT)).toBe(ORIGINAL);
    expect(appAt(app.box).view(id)).toMatchObject({ draft, preview: { digest } });
  });

  it("is refused after an outside edit, and the draft is kept", () => {
    const { app, id, draft, digest } = improving();
    app.box.write(SCOUT, `${ORIGINAL}Mine.\n`);
    expect(() => app.answer(id, "yes", digest)).toThrow(stale);

    // A fresh digest is not enough: the edit would still wipe out the new line unasked.
    const { preview, warnings } = app.view(id);
    expect(preview.files).toMatchObject([{ after: EDITED, isStale: true }]);
    expect(warnings).toEqual([expect.stringMatching(/changed since it was judged/)]);
    expect(() => app.answer(id, "yes", preview.digest)).toThrow(stale);
    expect(app.box.read(SCOUT)).toContain("Mine.");

    const [{ id: fileId, basis }] = preview.files;
    app.yes(id, { edits: { [fileId]: { ...draft.edits[fileId], basis } } });
    expect(app.box.read(SCOUT)).toBe(EDITED);
  });

  it("does not remove a file that was edited after the preview", () => {
    const app = appWith({ [SCOUT]: ORIGINAL });
    const id = app.judge("scout", "retire");
    const { digest } = app.preview(id);
    app.box.write(SCOUT, EDITED);
    expect(() => app.answer(id, "yes", digest)).toThrow(stale);
    expect(changeHistory(app.workspace)).toEqual([]);
  });

  it("counts once when submitted twice, and so do a no and an undo", () => {
    const { app, id, digest } = improving();
    const first = app.answer(id, "yes", digest);
    expect(app.answer(id, "yes", digest)).toEqual(first);
    expect(undoChange(app.workspace, first.changeId)).toEqual(undoChange(app.workspace, first.changeId));
    expect(app.answer(id, "no")).toEqual(app.answer(id, "no"));
    expect(changeHistory(app.workspace)).toMatchObject([
      { title: "Undo: Improve scout", undoes: first.changeId, canUndo: false },
      { title: "Improve scout", undoneBy: first.changeId + 1, canUndo: false },
    ]);
  });

  it("never approves another tab's draft, or answers what that tab has settled", () => {
    const { app, id, digest } = improving();
    const other = appAt(app.box);
    const theirs = other.typed(id, (text) => `${text}Theirs.\n`);
    other.preview(id, theirs);
    expect(() => app.answer(id, "yes", digest)).toThrow(stale);

    other.yes(id, theirs);
    for (const answer of ["yes", "no", "skip"]) expect(() => app.answer(id, answer, digest)).toThrow(stale);
    expect(() => app.preview(id)).toThrow(stale);
    expect(() => reopenDecision(app.workspace, id)).toThrow(/Undo/);
  });
});

describe("links", () => {
  function linked(link, target) {
    const app = appWith({ "home/dotfiles/agents/scout.md": ORIGINAL });
    fs.mkdirSync(app.box.at(link, ".."), { recursive: true });
    fs.symlinkSync(target, app.box.at(link));
    return { app, before: treeOf(app.box) };
  }
  const linkedFile = () => linked(SCOUT, "../../dotfiles/agents/scout.md");
  const linkedFolder = () => linked(AGENTS, "../dotfiles/agents");

  it.each([
    ["file", linkedFile],
    ["folder", linkedFolder],
  ])("an edit goes through a linked %s, and shows where", (_, setUp) => {
    const { app, before } = setUp();
    const { id, draft, digest } = improving(app);
    expect(app.preview(id, draft).files[0].realPath).toBe("~/dotfiles/agents/scout.md");
    app.answer(id, "yes", digest);
    expect(treeOf(app.box)).toEqual({ ...before, "home/dotfiles/agents/scout.md": expect.stringContaining(EDITED) });
  });

  it("a removal takes the link alone, and an undo puts the same link back", () => {
    const { app, before } = linkedFile();
    const id = app.judge("scout", "retire");
    expect(app.preview(id).files).toMatchObject([
      { before: ORIGINAL, notes: [expect.stringMatching(/Only the link/)] },
    ]);
    const { changeId } = app.yes(id);
    expect(treeOf(app.box)).toEqual({ ...before, [SCOUT]: undefined });
    undoChange(app.workspace, changeId);
    expect(treeOf(app.box)).toEqual(before);
  });

  it("a removal in a linked folder shows the real file, and leaves the link", () => {
    const { app, before } = linkedFolder();
    const id = app.judge("scout", "retire");
    expect(app.preview(id).files[0].realPath).toBe("~/dotfiles/agents/scout.md");
    app.yes(id);
    expect(treeOf(app.box)).toEqual({ ...before, "home/dotfiles/agents/scout.md": undefined });
  });

  it("a link that was pointed elsewhere after the preview is refused", () => {
    const { app, id, digest } = improving(linkedFile().app);
    app.box.write("home/twin.md", ORIGINAL);
    fs.rmSync(app.box.at(SCOUT));
    fs.symlinkSync("../../twin.md", app.box.at(SCOUT));
    expect(() => app.answer(id, "yes", digest)).toThrow(stale);
  });
});

describe("what cannot be written", () => {
  it.each([
    [SCOUT, 0o444],
    [AGENTS, 0o555],
  ])("a read-only %s is refused in the preview and at the yes", (entry, mode) => {
    const { app, id, draft, digest } = improving();
    fs.chmodSync(app.box.at(entry), mode);
    expect(app.preview(id, draft).refusal).toMatch(/^~.* is read-only/);
    expect(() => app.answer(id, "yes", digest)).toThrow(/read-only/);
    fs.chmodSync(app.box.at(entry), 0o755);
    app.answer(id, "yes", digest);
    expect(app.box.read(SCOUT)).toBe(EDITED);
  });

  it("a file that is not UTF-8 can be retired, but not edited", () => {
    const { app, id } = improving();
    app.box.write(SCOUT, Buffer.from(agentFile("scout", "Caf\xe9 work."), "latin1"));
    const draft = app.typed(id, () => EDITED);
    expect(() => app.yes(id, draft)).toThrow(/not UTF-8/);
    app.answer(id, "no");
    app.yes(app.judge("scout", "retire"));
    expect(app.box.exists(SCOUT)).toBe(false);
  });

  it.each(['{"agents": {', '<<<<<<< HEAD\n{}\n=======\n{"a": 1}\n>>>>>>> theirs\n'])(
    "a broken ledger does not stop the change, and catches up when mended",
    (broken) => {
      const { app, id, digest } = improving();
      const sound = app.box.read(LEDGER);
      app.box.write(LEDGER, broken);
      expect(app.answer(id, "yes", digest).problems).toMatchObject([{ path: app.box.at(LEDGER) }]);
      expect([app.box.read(SCOUT), app.box.read(LEDGER)]).toEqual([EDITED, broken]);

      app.box.write(LEDGER, sound);
      expect(appAt(app.box).answer(id, "yes", digest).problems).toEqual([]);
      expect(app.ledger().scout.action).toBe("applied");
    },
  );

  it("a ledger that was moved aside gets the verdict along with the action", () => {
    const { app, id } = improving();
    fs.rmSync(app.box.at(LEDGER));
    app.answer(id, "no");
    expect(app.ledger().scout).toMatchObject({ verdict: "Improve", reason: expect.any(String), action: "declined" });
  });
});

describe("an undo", () => {
  it("refuses to lose a later file, and the removed text is still at hand", () => {
    const app = appWith({ [SCOUT]: ORIGINAL });
    const { changeId } = app.yes(app.judge("scout", "retire"));
    app.box.write(SCOUT, EDITED);
    expect(() => undoChange(app.workspace, changeId)).toThrow(/has changed since/);
    expect(app.box.read(SCOUT)).toBe(EDITED);
    expect(changeDetail(app.workspace, changeId)).toMatchObject({
      undoRefusal: expect.stringMatching(/has changed since/),
      files: [{ kind: "delete", before: ORIGINAL }],
    });
  });

  it("leaves a newer verdict standing", () => {
    const { app, id, digest } = improving();
    const { changeId } = app.answer(id, "yes", digest);
    app.judge("scout", "keep");
    const entry = app.ledger().scout;
    undoChange(app.workspace, changeId);
    expect([app.box.read(SCOUT), app.ledger().scout, namesOpen(app)]).toEqual([ORIGINAL, entry, []]);
  });

  it("works from another folder, after the agents folder itself has gone", () => {
    const app = appWith({ "project/.claude/agents/scout.md": ORIGINAL, "other/agents/b.md": agentFile("b") });
    const { changeId } = app.yes(app.judge("scout", "retire"));
    fs.rmdirSync(app.box.at("project/.claude/agents"));
    undoChange(appAt(app.box, { dir: app.box.at("other") }).workspace, changeId);
    expect(app.box.read("project/.claude/agents/scout.md")).toBe(ORIGINAL);
    expect(app.ledger("project/.claude/stocktake/results.json").scout.action).toBe("pending");
  });
});
