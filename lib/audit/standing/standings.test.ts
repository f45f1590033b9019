import { expect, test } from "vitest";
import { agentFile, sandbox } from "@/lib/testing/sandbox";
import { workspaceOf } from "@/lib/testing/workspace";
import { readStandings, writeLedgers } from "./standings";

test("an entry has known_findings only while there are some", () => {
  const box = sandbox({ "home/.claude/agents/scout.md": agentFile("scout", "Finds.", "See [this](../guide.md).") });
  function record() {
    const workspace = workspaceOf(box);
    const standings = readStandings(workspace);
    const [agent] = workspace.scan.agents;
    standings.queueEntry(workspace.db, standings.get(agent.id), standings.describeText(agent));
    writeLedgers(workspace);
    return JSON.parse(box.read("home/.claude/stocktake/results.json")).agents.scout;
  }
  expect(record().known_findings).toHaveLength(1);
  box.write("home/.claude/guide.md", "Here now.");
  expect(record()).not.toHaveProperty("known_findings");
});
