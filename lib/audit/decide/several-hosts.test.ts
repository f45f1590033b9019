import { expect, test } from "vitest";
import { residencyPoints } from "@/db/schema/residency";
import { agentFile } from "@/lib/testing/sandbox";
import { closeAudit } from "../audits";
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
