import fs from "node:fs";
import { describe, expect, it } from "vitest";
import { agentFile } from "@/lib/testing/sandbox";
import { closeAudit, startAudit } from "../audits";
import { standingsOf } from "../standings";
import { reopenDecision } from "./answer";
import { changeDetail, changeHistory } from "./history";
import { openDecisions, wordsAfterDecisions } from "./queue";
import { undoChange } from "./recovery";
import { AGENTS, deskAt, deskWith, LEDGER, treeOf } from "./testing/desk";

const SCOUT = `${AGENTS}/scout.md`;
const ORIGINAL = agentFile("scout");
const EDITED = ORIGINAL.replace("Do the work.", "Do it well.");
const stale = expect.objectContaining({ code: "stale" });
const namesOpen = (desk) => openDecisions(desk.workspace).map(({ name }) => name);

function improving(desk = deskWith({ [SCOUT]: ORIGINAL })) {
  const id = desk.judge("scout", "improve");
  const draft = desk.typed(id, () => EDITED);
  return { desk, id, draft, digest: desk.preview(id, draft).digest };
}

describe("the queue", () => {
  const files = Object.fromEntries(["a", "b", "c", "d"].map((name) => [`${AGENTS}/${name}.md`, agentFile(name)]));

  it("edits an agent before merging into it, and counts what the removals free", () => {
    const desk = deskWith(files);
    desk.judge("a", "retire");
    desk.judge("b", "merge", { into: "c" });
    desk.judge("c", "improve");
    desk.judge("d", "keep");
    expect(namesOpen(desk)).toEqual(["c", "b", "a"]);
    expect(wordsAfterDecisions(desk.workspace)).toEqual({ words: 6, characters: 2 * "aDoes a work.".length });
  });

  it("brings a skip back in the next audit, and a no never", () => {
    const desk = deskWith(files);
    let clock = Date.now();
    desk.workspace.now = () => ++clock;
    const [skipped, declined] = [desk.judge("a", "retire"), desk.judge("b", "retire")];
    const before = treeOf(desk.box);
    desk.answer(skipped, "skip");
    desk.answer(declined, "no");
    expect(desk.ledger()).toMatchObject({ a: { action: "skipped" }, b: { action: "declined" } });
    expect(desk.view(skipped)).toMatchObject({ preview: null, receipt: { action: "skipped", change: null } });
    expect(namesOpen(desk)).toEqual([]);
    expect(treeOf(desk.box)).toEqual(before);

    closeAudit(desk.workspace);
    startAudit(desk.workspace, { mode: "changed" });
    expect(namesOpen(desk)).toEqual(["a"]);
    desk.answer(skipped, "skip");
    expect(namesOpen(desk)).toEqual([]);

    reopenDecision(desk.workspace, declined);
    expect([namesOpen(desk), desk.ledger().b.action]).toEqual([["b"], "pending"]);
  });

  it("leaves out another project's decisions", () => {
    const desk = deskWith({
      "project/.claude/agents/a.md": agentFile("a"),
      "other/.claude/agents/b.md": agentFile("b"),
    });
    desk.judge("a", "retire");
    expect(namesOpen(deskAt(desk.box, { dir: desk.box.at("other") }))).toEqual([]);
  });

  it("lets a decision on a file that has gone be declined", () => {
    const desk = deskWith(files);
    const id = desk.judge("a", "retire");
    fs.rmSync(desk.box.at(AGENTS, "a.md"));
    expect(desk.view(id).preview).toMatchObject({ files: [], refusal: expect.stringMatching(/not in this scan/) });
    desk.answer(id, "no");
    expect(namesOpen(desk)).toEqual([]);
  });
});

describe("a yes", () => {
  it("moves the judged hash to the new text, and an undo moves it back", () => {
    const { desk, id, digest } = improving();
    const judged = desk.ledger().scout;
    const { changeId } = desk.answer(id, "yes", digest);
    const agent = desk.agentNamed("scout");
    expect(desk.box.read(SCOUT)).toBe(EDITED);
    expect(desk.ledger().scout).toMatchObject({ verdict: "Improve", action: "applied", sha256: agent.sha256 });
    expect(standingsOf(desk.workspace).get(agent.id).cause).toBeNull();

    undoChange(desk.workspace, changeId);
    expect(desk.box.read(SCOUT)).toBe(ORIGINAL);
    expect(desk.ledger().scout).toEqual({ ...judged, mtime: expect.any(String) });
    expect(desk.view(id)).toMatchObject({ action: "pending", warnings: [], preview: { digest } });
    expect(desk.answer(id, "yes", digest).changeId).not.toBe(changeId);
    expect(desk.box.read(SCOUT)).toBe(EDITED);
  });

  it("writes nothing before it is given, and the draft outlives a restart", () => {
    const { desk, id, draft, digest } = improving();
    expect(desk.box.read(SCOUT)).toBe(ORIGINAL);
    expect(deskAt(desk.box).view(id)).toMatchObject({ draft, preview: { digest } });
  });

  it("is refused after an outside edit, and the draft is kept", () => {
    const { desk, id, draft, digest } = improving();
    desk.box.write(SCOUT, `${ORIGINAL}Mine.\n`);
    expect(() => desk.answer(id, "yes", digest)).toThrow(stale);

    // A fresh digest is not enough: the edit would still wipe out the new line unasked.
    const { preview, warnings } = desk.view(id);
    expect(preview.files).toMatchObject([{ after: EDITED, isStale: true }]);
    expect(warnings).toEqual([expect.stringMatching(/changed since it was judged/)]);
    expect(() => desk.answer(id, "yes", preview.digest)).toThrow(stale);
    expect(desk.box.read(SCOUT)).toContain("Mine.");

    const [{ id: fileId, basis }] = preview.files;
    desk.yes(id, { edits: { [fileId]: { ...draft.edits[fileId], basis } } });
    expect(desk.box.read(SCOUT)).toBe(EDITED);
  });

  it("does not remove a file that was edited after the preview", () => {
    const desk = deskWith({ [SCOUT]: ORIGINAL });
    const id = desk.judge("scout", "retire");
    const { digest } = desk.preview(id);
    desk.box.write(SCOUT, EDITED);
    expect(() => desk.answer(id, "yes", digest)).toThrow(stale);
    expect(changeHistory(desk.workspace)).toEqual([]);
  });

  it("counts once when submitted twice, and so do a no and an undo", () => {
    const { desk, id, digest } = improving();
    const first = desk.answer(id, "yes", digest);
    expect(desk.answer(id, "yes", digest)).toEqual(first);
    expect(undoChange(desk.workspace, first.changeId)).toEqual(undoChange(desk.workspace, first.changeId));
    expect(desk.answer(id, "no")).toEqual(desk.answer(id, "no"));
    expect(changeHistory(desk.workspace)).toMatchObject([
      { title: "Undo: Improve scout", undoes: first.changeId, canUndo: false },
      { title: "Improve scout", undoneBy: first.changeId + 1, canUndo: false },
    ]);
  });

  it("never approves another tab's draft, or answers what that tab has settled", () => {
    const { desk, id, digest } = improving();
    const other = deskAt(desk.box);
    const theirs = other.typed(id, (text) => `${text}Theirs.\n`);
    other.preview(id, theirs);
    expect(() => desk.answer(id, "yes", digest)).toThrow(stale);

    other.yes(id, theirs);
    for (const answer of ["yes", "no", "skip"]) expect(() => desk.answer(id, answer, digest)).toThrow(stale);
    expect(() => desk.preview(id)).toThrow(stale);
    expect(() => reopenDecision(desk.workspace, id)).toThrow(/Undo/);
  });
});

describe("links", () => {
  function linked(link, target) {
    const desk = deskWith({ "home/dotfiles/agents/scout.md": ORIGINAL });
    fs.mkdirSync(desk.box.at(link, ".."), { recursive: true });
    fs.symlinkSync(target, desk.box.at(link));
    return { desk, before: treeOf(desk.box) };
  }
  const linkedFile = () => linked(SCOUT, "../../dotfiles/agents/scout.md");
  const linkedFolder = () => linked(AGENTS, "../dotfiles/agents");

  it.each([
    ["file", linkedFile],
    ["folder", linkedFolder],
  ])("an edit goes through a linked %s, and shows where", (_, setUp) => {
    const { desk, before } = setUp();
    const { id, draft, digest } = improving(desk);
    expect(desk.preview(id, draft).files[0].realPath).toBe("~/dotfiles/agents/scout.md");
    desk.answer(id, "yes", digest);
    expect(treeOf(desk.box)).toEqual({ ...before, "home/dotfiles/agents/scout.md": expect.stringContaining(EDITED) });
  });

  it("a removal takes the link alone, and an undo puts the same link back", () => {
    const { desk, before } = linkedFile();
    const id = desk.judge("scout", "retire");
    expect(desk.preview(id).files).toMatchObject([
      { before: ORIGINAL, notes: [expect.stringMatching(/Only the link/)] },
    ]);
    const { changeId } = desk.yes(id);
    expect(treeOf(desk.box)).toEqual({ ...before, [SCOUT]: undefined });
    undoChange(desk.workspace, changeId);
    expect(treeOf(desk.box)).toEqual(before);
  });

  it("a removal in a linked folder shows the real file, and leaves the link", () => {
    const { desk, before } = linkedFolder();
    const id = desk.judge("scout", "retire");
    expect(desk.preview(id).files[0].realPath).toBe("~/dotfiles/agents/scout.md");
    desk.yes(id);
    expect(treeOf(desk.box)).toEqual({ ...before, "home/dotfiles/agents/scout.md": undefined });
  });

  it("a link that was pointed elsewhere after the preview is refused", () => {
    const { desk, id, digest } = improving(linkedFile().desk);
    desk.box.write("home/twin.md", ORIGINAL);
    fs.rmSync(desk.box.at(SCOUT));
    fs.symlinkSync("../../twin.md", desk.box.at(SCOUT));
    expect(() => desk.answer(id, "yes", digest)).toThrow(stale);
  });
});

describe("what cannot be written", () => {
  it.each([
    [SCOUT, 0o444],
    [AGENTS, 0o555],
  ])("a read-only %s is refused in the preview and at the yes", (entry, mode) => {
    const { desk, id, draft, digest } = improving();
    fs.chmodSync(desk.box.at(entry), mode);
    expect(desk.preview(id, draft).refusal).toMatch(/^~.* is read-only/);
    expect(() => desk.answer(id, "yes", digest)).toThrow(/read-only/);
    fs.chmodSync(desk.box.at(entry), 0o755);
    desk.answer(id, "yes", digest);
    expect(desk.box.read(SCOUT)).toBe(EDITED);
  });

  it("a file that is not UTF-8 can be retired, but not edited", () => {
    const desk = deskWith({ [SCOUT]: Buffer.from(agentFile("scout", "Caf\xe9 work."), "latin1") });
    const { id, digest } = improving(desk);
    expect(() => desk.answer(id, "yes", digest)).toThrow(/not UTF-8/);
    desk.yes(desk.judge("scout", "retire"));
    expect(desk.box.exists(SCOUT)).toBe(false);
  });

  it.each(['{"agents": {', '<<<<<<< HEAD\n{}\n=======\n{"a": 1}\n>>>>>>> theirs\n'])(
    "a broken ledger does not stop the change, and catches up when mended",
    (broken) => {
      const { desk, id, digest } = improving();
      const sound = desk.box.read(LEDGER);
      desk.box.write(LEDGER, broken);
      expect(desk.answer(id, "yes", digest).problems).toMatchObject([{ path: desk.box.at(LEDGER) }]);
      expect([desk.box.read(SCOUT), desk.box.read(LEDGER)]).toEqual([EDITED, broken]);

      desk.box.write(LEDGER, sound);
      expect(deskAt(desk.box).answer(id, "yes", digest).problems).toEqual([]);
      expect(desk.ledger().scout.action).toBe("applied");
    },
  );

  it("a ledger that was moved aside gets the verdict along with the action", () => {
    const { desk, id } = improving();
    fs.rmSync(desk.box.at(LEDGER));
    desk.answer(id, "no");
    expect(desk.ledger().scout).toMatchObject({ verdict: "Improve", reason: expect.any(String), action: "declined" });
  });
});

describe("an undo", () => {
  it("refuses to lose a later file, and the removed text is still at hand", () => {
    const desk = deskWith({ [SCOUT]: ORIGINAL });
    const { changeId } = desk.yes(desk.judge("scout", "retire"));
    desk.box.write(SCOUT, EDITED);
    expect(() => undoChange(desk.workspace, changeId)).toThrow(/has changed since/);
    expect(desk.box.read(SCOUT)).toBe(EDITED);
    expect(changeDetail(desk.workspace, changeId)).toMatchObject({
      undoRefusal: expect.stringMatching(/has changed since/),
      files: [{ kind: "delete", before: ORIGINAL }],
    });
  });

  it("leaves a newer verdict standing", () => {
    const { desk, id, digest } = improving();
    const { changeId } = desk.answer(id, "yes", digest);
    desk.judge("scout", "keep");
    const entry = desk.ledger().scout;
    undoChange(desk.workspace, changeId);
    expect([desk.box.read(SCOUT), desk.ledger().scout, namesOpen(desk)]).toEqual([ORIGINAL, entry, []]);
  });

  it("works from another folder, after the agents folder itself has gone", () => {
    const desk = deskWith({ "project/.claude/agents/scout.md": ORIGINAL, "other/agents/b.md": agentFile("b") });
    const { changeId } = desk.yes(desk.judge("scout", "retire"));
    fs.rmdirSync(desk.box.at("project/.claude/agents"));
    undoChange(deskAt(desk.box, { dir: desk.box.at("other") }).workspace, changeId);
    expect(desk.box.read("project/.claude/agents/scout.md")).toBe(ORIGINAL);
    expect(desk.ledger("project/.claude/stocktake/results.json").scout.action).toBe("pending");
  });
});
