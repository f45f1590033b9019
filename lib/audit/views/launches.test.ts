import { expect, it } from "vitest";
import { agentFile, sandbox } from "@/lib/testing/sandbox";
import { workspaceOf } from "@/lib/testing/workspace";
import { appWith } from "../decide/testing/app";
import { gatherClues } from "../review/clues";
import { agentsView } from "./agents";
import { fileView, launchesView } from "./launches";

const ROOT = "home/.claude";
const FILES = {
  [`${ROOT}/agents/lead.md`]: agentFile("lead", "Leads. Use after writing code.", "Delegate to `helper`."),
  [`${ROOT}/agents/helper.md`]: agentFile("helper", "Helps.", "Hand back to `lead`."),
  [`${ROOT}/agents/critic.md`]: agentFile("critic", "Finds holes."),
  [`${ROOT}/commands/go.md`]: "Be your own critic.\nSpawn the lead agent.\n",
  [`${ROOT}/.credentials.json`]: "{}",
};

it("draws an entry's agents from left to right, without the arrows back", () => {
  const { entries, picture } = launchesView(workspaceOf(sandbox(FILES)), undefined);
  expect(entries).toEqual([{ entry: "/go", agents: 2 }]);
  expect(picture.nodes.toSorted((a, b) => a.x - b.x).map(({ label }) => label)).toEqual(["/go", "lead", "helper"]);
  expect(picture.edges).toHaveLength(2);
});

it("shows a file only if it was searched", () => {
  const workspace = workspaceOf(sandbox(FILES));
  expect(fileView(workspace, "~/.claude/commands/go.md", 2).lines[1].text).toBe("Spawn the lead agent.");
  for (const path of ["~/.claude/.credentials.json", "~/.claude/commands/../.credentials.json", ""])
    expect(() => fileView(workspace, path, 1)).toThrow(/not among the files/);
});

it("says how each agent is reached, in the table and at question 1", () => {
  const workspace = workspaceOf(sandbox(FILES));
  const reached = Object.fromEntries(agentsView(workspace).rows.map((row) => [row.name, row.reached]));
  expect(reached).toEqual({ lead: ["name"], helper: ["name"], critic: ["description", "idle"] });
  const needsOneLine = (agent) => gatherClues(workspace, agent).residency.some(({ text }) => /one line/.test(text));
  expect(workspace.scan.agents.filter(needsOneLine).map(({ name }) => name)).toEqual(["helper"]);
});

it("gives no all-clear for a removal while a word may mean the agent, and asks twice only for a launch", () => {
  const app = appWith(FILES);
  const possible = app.view(app.judge("critic", "retire")).preview;
  expect(possible.outcome.breaks).toEqual([expect.stringContaining("1 line may still mean critic")]);
  expect(possible.hazards).toEqual([]);
  expect(app.view(app.judge("lead", "retire")).preview.hazards).toEqual([expect.stringContaining("It breaks /go")]);
});
