import { expect, test } from "vitest";
import { queueLedgerUpdate } from "@/lib/apply/ledger";
import { sandbox } from "@/lib/testing/sandbox";
import { workspaceOf } from "@/lib/testing/workspace";
import { createAgent } from "./create";

test("creating an agent writes no ledger, not even a verdict that is waiting", () => {
  const box = sandbox();
  const workspace = workspaceOf(box);
  const totals = { evaluated_at: "2026-01-01T00:00:00Z", total_desc_words: 0 };
  queueLedgerUpdate(workspace.db, box.at("results.json"), {
    kind: "entry",
    key: "old",
    fields: { verdict: "Keep" },
    totals,
  });

  createAgent(workspace, { name: "scout", description: "Finds things." });

  expect(workspace.scan.agents.map(({ name }) => name)).toEqual(["scout"]);
  expect(box.exists("results.json")).toBe(false);
});
