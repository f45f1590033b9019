import { expect, test } from "vitest";
import { flushLedgers, queueLedgerUpdate } from "@/lib/apply/ledger";
import { agentFile, sandbox } from "@/lib/testing/sandbox";
import { workspaceOf } from "@/lib/testing/workspace";
import { ledgerFieldsOf, ledgersInView, totalsOf } from "./ledgers";

test("an entry has known_findings only while there are some", () => {
  const box = sandbox({ "home/.claude/agents/scout.md": agentFile("scout", "Finds.", "See [this](../guide.md).") });
  function record() {
    const workspace = workspaceOf(box);
    const [view] = ledgersInView(workspace);
    const fields = ledgerFieldsOf(workspace, view.agents[0]);
    const totals = totalsOf(workspace, view);
    queueLedgerUpdate(workspace.db, view.ledger.path, { kind: "entry", key: "scout", fields, totals });
    flushLedgers(workspace.db);
    return JSON.parse(box.read("home/.claude/stocktake/results.json")).agents.scout;
  }
  expect(record().known_findings).toHaveLength(1);
  box.write("home/.claude/guide.md", "Here now.");
  expect(record()).not.toHaveProperty("known_findings");
});
