import { expect, test } from "vitest";
import { residencyPoints } from "@/db/schema/residency";
import { agentFile } from "@/lib/testing/sandbox";
import { closeAudit } from "../audits";
import { historyView } from "../views/history";
import { changeDetail, readEarlierFile } from "./history";
import { appAt, appWith } from "./testing/app";

const LEDGER = "project/.claude/stocktake/results.json";

test("removing a file that two hosts read lowers both totals", () => {
  const app = appWith({
    "project/.claude/agents/judge.md": agentFile("judge", "Judges a change."),
    "project/.github/agents/scout.md": agentFile("scout", "Finds things."),
    "home/.gemini/agents/other.md": agentFile("other"),
  });
  expect(app.preview(app.judge("judge", "retire")).outcome).toMatchObject({
    totalDescWords: { before: 3, after: 0 },
    totalsByHost: [
      { label: "Claude Code", before: 3, after: 0 },
      { label: "Copilot", before: 5, after: 2 },
    ],
  });
});

test("History gives each host's words, and never their sum", () => {
  const app = appWith({
    "home/.claude/agents/judge.md": agentFile("judge", "Judges a change."),
    "home/.gemini/agents/scout.md": agentFile("scout", "Finds things."),
  });
  app.yes(app.judge("judge", "retire"));
  closeAudit(app.workspace);
  expect(historyView(app.workspace, undefined).audits[0].words).toEqual([
    { label: "Claude Code", before: 3, after: 0 },
    { label: "Gemini CLI", before: 2, after: 2 },
  ]);
});

test("a remote agent's credentials are shown only on request, and are never lost", () => {
  const auth = "kind: remote\nagent_card_url: https://agents.example/card\nauth:\n  type: http\n  token: s3cret\n";
  const text = agentFile("remote", "Does.", "", auth);
  const app = appWith({ "home/.gemini/agents/remote.md": text });
  const improving = app.judge("remote", "improve");
  expect(JSON.stringify(app.view(improving))).not.toContain("s3cret");
  expect(app.preview(improving, { options: { "open:remote.md": true } }).files[0].after).toBe(text);

  const id = app.judge("remote", "retire");
  expect(app.preview(id).files).toMatchObject([{ kind: "delete", before: expect.stringContaining("auth: (hidden)") }]);
  expect(JSON.stringify(app.view(id))).not.toContain("s3cret");
  app.yes(id);
  const changeId = app.view(id).receipt.change.id;
  expect(JSON.stringify(changeDetail(app.workspace, changeId))).not.toContain("s3cret");
  expect(atob(readEarlierFile(app.workspace, { changeId, position: 0 }).base64)).toBe(text);
});

test("an audit of one host leaves the others' entries, decisions, total and trend alone", () => {
  const all = appWith(
    {
      "project/.claude/agents/judge.md": agentFile("judge", "Judges a change."),
      "project/.gemini/agents/judge.md": agentFile("judge", "Judges it."),
    },
    { dir: "." },
  );
  all.judge("judge", "retire");
  const { judge } = all.ledger(LEDGER);
  const listPoints = () => all.workspace.db.select().from(residencyPoints).all();
  const points = listPoints();

  const one = appAt(all.box, { dir: ".", hosts: ["gemini"] });
  one.judge("judge", "keep");
  expect(one.toDecide()).toEqual([]);
  closeAudit(one.workspace);
  expect(JSON.parse(all.box.read(LEDGER))).toMatchObject({
    total_desc_words: 5,
    agents: { judge, "judge (.gemini/agents/judge.md)": { verdict: "Keep" } },
  });
  expect(listPoints()).toEqual(points);
  expect(all.toDecide()).toEqual(["Retire judge"]);
});
