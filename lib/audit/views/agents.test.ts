import { expect, test } from "vitest";
import { formatSummary } from "@/lib/model/ledger/summary";
import { formatAgentsCsv, narrowSummary } from "@/lib/model/views/agents-export";
import { agentFile, sandbox } from "@/lib/testing/sandbox";
import { workspaceOf } from "@/lib/testing/workspace";
import { home, read, writeLaunch } from "../usage/testing/records";
import { agentsView } from "./agents";
import { rulesView } from "./rules";

test("the CSV keeps its first columns, and adds what the table shows", async () => {
  const box = home();
  writeLaunch(box, "a", -12);
  writeLaunch(box, "b", -1);
  const { rows } = agentsView((await read(box)).workspace);
  const [headings, scout] = formatAgentsCsv(rows)
    .split("\n")
    .map((line) => line.split(","));
  expect(headings.slice(0, 9).join()).toBe(
    "Agent,Desc words,Body lines,Usage 90d,Verdict,Reason,Action,Needs review,Dissolve candidate",
  );
  expect(Object.fromEntries(headings.map((heading, index) => [heading, scout[index]]))).toMatchObject({
    Agent: "scout",
    Scope: "user",
    Status: "active",
    Tokens: String(rows[0].tokens),
    "Blocking findings": "0",
    "Usage 7d": "1",
    "Usage 30d": "",
    "Usage 90d": "",
    "Launches seen 90d": "2",
    "Days covered 90d": "12",
    "Launches per week": `${"? ".repeat(11)}1 1`,
  });
});

test("a filtered export adds up its own rows, of which a shadowed one adds nothing", () => {
  const box = sandbox({
    "home/.claude/agents/a.md": agentFile("a", "One two."),
    "home/.claude/agents/b.md": agentFile("b", "One two three."),
    "project/.claude/agents/b.md": agentFile("b", "One two three four."),
    "project/.opencode/agents/c.md": "---\ndescription: Writes.\nmode: subagent\n---\nWrite.\n",
  });
  const view = agentsView(workspaceOf(box));
  const part = narrowSummary(
    view,
    view.rows.filter(({ scope }) => scope === "user"),
    "scope user",
  );
  expect(formatSummary(part, "md")).toContain("Total of 2 of 4 definitions (scope user): 2 description words.");
  expect(JSON.parse(formatSummary(part, "json")).desc_words_by_dialect).toEqual({ "claude-code": 2 });
  expect(narrowSummary(view, view.rows, "")).toEqual(view);
});

test("a rule's count leads to its findings, and to their agents in the table", () => {
  const box = sandbox({
    "home/.claude/agents/a.md": "---\nname: a\ndescription: Works.\n---\nSee [one](one.md).\nSee [two](two.md).\n",
    "home/.claude/agents/b.md": agentFile("b"),
  });
  const workspace = workspaceOf(box);
  const rule = rulesView(workspace).find(({ found }) => found === 2);
  expect(rule).toMatchObject({ agents: 1, findings: [5, 6].map((line) => ({ line, agent: { name: "a" } })) });
  expect(agentsView(workspace).rows.filter(({ rules }) => rules.includes(rule.id))).toMatchObject([{ name: "a" }]);
});
