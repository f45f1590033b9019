import { expect, test } from "vitest";
import { home, read, writeLaunch } from "@/lib/audit/usage/testing/records";
import { agentsView } from "@/lib/audit/views/agents";
import { agentFile, sandbox } from "@/lib/testing/sandbox";
import { workspaceOf } from "@/lib/testing/workspace";
import { FACET_NAMES } from "./facets";
import { showRows } from "./shown-rows";

const AGENTS = "home/.claude/agents";
const NO_FILTER = Object.fromEntries([...FACET_NAMES, "q"].map((name) => [name, ""]));
const show = (workspace, filter = {}, days = 90) =>
  showRows(agentsView(workspace).rows, { ...NO_FILTER, ...filter }, days);

test("usage is what the cell shows: what was seen in the chosen window, and nothing without records", async () => {
  const box = home();
  const launches = async (days) => show((await read(box)).workspace, {}, days).map((row) => row.launches);
  expect(await launches(90)).toEqual([null, null]);
  writeLaunch(box, "a", -12);
  writeLaunch(box, "b", -1);
  expect([await launches(90), await launches(7)]).toEqual([
    [2, 0],
    [1, 0],
  ]);
});

test("the search reads the whole description", () => {
  const box = sandbox({
    [`${AGENTS}/long.md`]: agentFile("long", `${"word ".repeat(400)}zeppelin`),
    [`${AGENTS}/other.md`]: agentFile("other"),
  });
  expect(show(workspaceOf(box), { q: "Zeppelin" })).toMatchObject([{ name: "long" }]);
});

test.each([
  ["overlapping", "overlapping"],
  ["suppressing", "may suppress"],
  ["broken-reference", "broken reference"],
  ["shadowed", "shadowed"],
  ["not-loaded", "not loading"],
])("an agent that is flagged as %s says so first in its row", (flag, text) => {
  const job = "Tunes slow PostgreSQL queries and indexes.";
  const body = "Only report issues with confidence above 80%.\n\nSee [the notes](gone.md).";
  const box = sandbox({
    [`${AGENTS}/a.md`]: `---\nname: postgres-pro\ndescription: ${job}\n---\n${body}\n`,
    [`${AGENTS}/b.md`]: agentFile("postgres-expert", job),
    [`${AGENTS}/c.md`]: agentFile("twice"),
    "project/.claude/agents/c.md": agentFile("twice"),
    [`${AGENTS}/d.md`]: "---\nname: mute\n---\nWork.\n",
  });
  expect(new Set(show(workspaceOf(box), { show: flag }).map(({ notes }) => notes[0]?.text))).toEqual(new Set([text]));
});
