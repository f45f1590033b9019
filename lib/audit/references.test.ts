import { expect, test } from "vitest";
import { describeSearch } from "@/lib/model/views/references";
import { agentFile } from "@/lib/testing/sandbox";
import { appWith } from "./decide/testing/app";
import { showSearchFor } from "./references";

test("the files that were searched are counted where they lie", () => {
  const { workspace, agentNamed } = appWith(
    {
      "project/.claude/agents/a.md": agentFile("a"),
      "project/.cursor/agents/b.md": agentFile("b"),
      "project/CLAUDE.md": "Be kind.\n",
    },
    { dir: "." },
  );
  expect(describeSearch(showSearchFor(workspace, agentNamed("a")))).toMatch(
    /^Searched 3 files: 2 in \S*\.claude and \S*\.cursor.agents, and 1 elsewhere/,
  );
});
