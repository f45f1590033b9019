import { hash } from "node:crypto";
import fs from "node:fs";
import Database from "better-sqlite3";
import { describe, expect, it } from "vitest";
import { undoChange } from "@/lib/audit/decide/recovery";
import { AGENTS, appAt, LEDGER } from "@/lib/audit/decide/testing/app";
import { rescan } from "@/lib/audit/rescan";
import { summarize } from "@/lib/audit/summary";
import { listSwitchesMade } from "@/lib/audit/switches/back";
import { ingestUsage } from "@/lib/audit/usage/ingest";
import { reportUsage } from "@/lib/audit/usage/report";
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
  const app = appAt(box);
  rescan(app.workspace);
  return app;
}

const entryOf = ({ workspace }, agent) => historyView(workspace).audits[0].entries.find(({ name }) => name === agent);

describe.each(["v1", "v2"])("what was stored in format %s", (format) => {
  it("opens, with its audit in History, its verdicts current and its config in force", () => {
    const app = restored(format);
    const [audit, ...others] = historyView(app.workspace).audits;
    expect([audit.closedAt, others]).toEqual([Date.parse("2026-12-20T10:00:00Z"), []]);
    expect(audit.entries).toMatchObject([
      { name: "critic", verdict: "Improve", action: "pending" },
      { name: "scout", verdict: "Retire", action: "applied" },
      { name: "guide", verdict: "Keep", action: null },
    ]);
    const { deltaWords, rows } = summarize(app.workspace);
    expect(deltaWords).toBe(0);
    expect(rows.filter(({ status }) => status === "active")).toMatchObject([
      { name: "critic", verdict: "Improve", needsReview: null },
      { name: "guide", verdict: "Keep", needsReview: null },
    ]);
    expect(app.workspace.scan.problems).toEqual([]);
    expect(app.agentNamed("guide").tools.items).toContainEqual({ name: "Survey", status: "builtin" });
  });

  it("gives a removed file back", () => {
    const app = restored(format);
    undoChange(app.workspace, entryOf(app, "scout").changes[0].id);
    const file = `${AGENTS}/scout.md`;
    expect(hash("sha256", app.box.read(file))).toBe(app.ledger(LEDGER).scout.sha256);
    expect(fs.statSync(app.box.at(file)).mode & 0o777).toBe(0o600);
    expect(app.toDecide()).toEqual(["Improve critic", "Retire scout"]);
  });

  it("applies the draft of its open decision", () => {
    const app = restored(format);
    const { reviewId } = entryOf(app, "critic");
    app.answer(reviewId, "yes", app.view(reviewId).preview.digest);
    expect(app.box.read(`${AGENTS}/critic.md`)).toMatch(/\n\nReport every issue\.\n$/);
    expect(app.ledger().critic.action).toBe("applied");
  });

  it("still counts launches whose log has gone", async () => {
    const app = restored(format);
    await ingestUsage(app.workspace);
    const { byAgent } = reportUsage(app.workspace);
    expect(["critic", "guide"].map((name) => byAgent.get(app.agentNamed(name).id).seen)).toEqual([2, 1]);
  });
});

it("format v2 keeps its switch, which can be taken back, and the config's keys for lint", () => {
  const app = restored("v2");
  const [made] = listSwitchesMade(app.workspace);
  expect(made).toMatchObject({ name: "spare", reason: "No chart was asked for.", isInForce: true });
  undoChange(app.workspace, made.changeId);
  expect(app.agentNamed("spare").status).toBe("active");
  const config = app.workspace.scanner.context().configOf(app.box.at("home/.claude"));
  expect(config).toMatchObject({ exclude: ["drafts/**"], budget: 500, pluginBudgets: new Map([["kit", 200]]) });
});
