import { expect } from "vitest";
import { appAt } from "@/lib/audit/decide/testing/app";
import { findDraft } from "@/lib/audit/drafts/store";
import { drafted } from "@/lib/audit/drafts/testing/drafts";

/** A call of each tool, about the agent `name`. `call` puts it the way that the host wants. */
export function callEveryTool(name, call) {
  const draft = (results) => ({ agent: name, sha256: JSON.parse(results.at(-1).text).sha256, ...drafted() });
  return [
    call("agent_list", {}),
    call("agent_get", { agent: name }),
    (results) => call("review_draft", draft(results)),
    call("agent_lint", {}),
    call("audit_summary", {}),
    call("agent_new", { name: "fresh", description: "Is new." }),
  ];
}

export function expectEveryAnswer(box, name, results) {
  expect(results.filter(({ isError }) => isError)).toEqual([]);
  const named = expect.arrayContaining([expect.objectContaining({ name })]);
  expect(results.map(({ text }) => JSON.parse(text))).toMatchObject([
    { agents: named },
    { name, text: expect.stringContaining("The seven questions") },
    { name, misquoted: [] },
    { findings: expect.any(Array), files_checked: expect.toSatisfy((count) => count > 0) },
    { total: expect.toSatisfy((count) => count > 0) },
    { path: box.at("home/.claude/agents/fresh.md") },
  ]);
  const app = appAt(box);
  expect(findDraft(app.workspace.db, app.agentNamed(name))).toMatchObject({ source: "mcp", isStale: false });
  expect(app.agentNamed("fresh").status).toBe("active");
}
