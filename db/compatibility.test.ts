import { hash } from "node:crypto";
import fs from "node:fs";
import Database from "better-sqlite3";
import { describe, expect, it } from "vitest";
import { undoChange } from "@/lib/audit/decide/recovery";
import { AGENTS, deskAt, LEDGER } from "@/lib/audit/decide/testing/desk";
import { rescan } from "@/lib/audit/rescan";
import { summarize } from "@/lib/audit/summary";
import { ingestUsage } from "@/lib/audit/usage/ingest";
import { usageOf } from "@/lib/audit/usage/report";
import { historyView } from "@/lib/audit/views/history";
import { sandbox } from "@/lib/testing/sandbox";

// What users have stored must open in every later release. When this fails, add a migration and leave the fixture alone.

/** Ids are hashes of paths. They are spelt out here, since stored rows depend on their never changing. */
function filledIn(dump, box) {
  const idOf = (...parts) => hash("sha256", parts.join("\0")).slice(0, 16);
  return dump
    .replaceAll("@ROOT@", box.root)
    .replace(/@AGENT_ID\((.+?)\)@/g, (_, file) => idOf("claude-code", box.at(AGENTS), file))
    .replace(/@FILE_ID\((.+?)\)@/g, (_, file) => idOf(box.at(AGENTS, file)));
}

function restored(format) {
  const box = sandbox();
  box.layOut(`stored/${format}`);
  fs.mkdirSync(box.at("data"));
  new Database(box.at("data/stocktake.db")).exec(filledIn(box.read("stocktake.sql"), box)).close();
  const desk = deskAt(box);
  rescan(desk.workspace);
  return desk;
}

const entryOf = ({ workspace }, agent) => historyView(workspace).audits[0].entries.find(({ name }) => name === agent);

describe.each(["v1"])("what was stored in format %s", (format) => {
  it("opens, with its audit in History, its verdicts current and its config in force", () => {
    const desk = restored(format);
    const [audit, ...others] = historyView(desk.workspace).audits;
    expect([audit.closedAt, others]).toEqual([Date.parse("2026-12-20T10:00:00Z"), []]);
    expect(audit.entries).toMatchObject([
      { name: "critic", verdict: "Improve", action: "pending" },
      { name: "scout", verdict: "Retire", action: "applied" },
      { name: "guide", verdict: "Keep", action: null },
    ]);
    expect(summarize(desk.workspace)).toMatchObject({
      deltaWords: 0,
      rows: [
        { name: "critic", verdict: "Improve", needsReview: null },
        { name: "guide", verdict: "Keep", needsReview: null },
      ],
    });
    expect(desk.workspace.scan.problems).toEqual([]);
    expect(desk.agentNamed("guide").tools.items).toContainEqual({ name: "Survey", status: "builtin" });
  });

  it("gives a removed file back", () => {
    const desk = restored(format);
    undoChange(desk.workspace, entryOf(desk, "scout").changes[0].id);
    const file = `${AGENTS}/scout.md`;
    expect(hash("sha256", desk.box.read(file))).toBe(desk.ledger(LEDGER).scout.sha256);
    expect(fs.statSync(desk.box.at(file)).mode & 0o777).toBe(0o600);
    expect(desk.toDecide()).toEqual(["Improve critic", "Retire scout"]);
  });

  it("applies the draft of its open decision", () => {
    const desk = restored(format);
    const { reviewId } = entryOf(desk, "critic");
    desk.answer(reviewId, "yes", desk.view(reviewId).preview.digest);
    expect(desk.box.read(`${AGENTS}/critic.md`)).toMatch(/\n\nReport every issue\.\n$/);
    expect(desk.ledger().critic.action).toBe("applied");
  });

  it("still counts launches whose log has gone", async () => {
    const desk = restored(format);
    await ingestUsage(desk.workspace);
    const { byAgent } = usageOf(desk.workspace);
    expect(["critic", "guide"].map((name) => byAgent.get(desk.agentNamed(name).id).seen)).toEqual([2, 1]);
  });
});
