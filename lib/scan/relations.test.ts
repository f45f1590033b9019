import { expect, it } from "vitest";
import { agentFile, sandbox, scanOf } from "@/lib/testing/sandbox";
import { evidenceJson } from "./evidence";

const [USER, PROJECT] = ["home/.claude", "project/.claude"];
const PRO = "Tunes PostgreSQL queries and indexes.";
const EXPERT = "PostgreSQL specialist for slow queries, indexes and vacuum.";
const twins = (description = EXPERT, body, root = USER) => ({
  [`${USER}/agents/a.md`]: agentFile("postgres-pro", PRO),
  [`${root}/agents/b.md`]: agentFile("postgres-expert", description, body),
});
const BOTH = { [`${USER}/commands/db.md`]: "Use postgres-pro.\nUse postgres-expert.\n" };

it.each([
  ["nothing launches either", twins(), null],
  ["only one is launched", { ...twins(), [`${USER}/commands/db.md`]: "Use postgres-pro.\n" }, null],
  ["each is launched by name", { ...twins(), ...BOTH }, "launched-by-name"],
  ["each is launched, but they say the same", { ...twins(PRO), ...BOTH }, null],
  ["two packs ask for the same requests", { ...twins(`${EXPERT} Use proactively.`, "Go.", PROJECT), ...BOTH }, null],
  ["one names the other", twins(EXPERT, "Schemas belong to postgres-pro."), "one-names-the-other"],
  [
    "one reviews and the other fixes",
    {
      [`${USER}/agents/a.md`]: agentFile("security-reviewer", "Reviews code for security vulnerabilities."),
      [`${USER}/agents/b.md`]: agentFile("security-guard", "Finds and fixes security vulnerabilities at once."),
    },
    "reviewer-and-fixer",
  ],
])("where %s", (_, files, because) => {
  expect(evidenceJson(scanOf(sandbox(files))).overlaps).toMatchObject([
    { relation: because ? "related" : "same-job", related_because: because },
  ]);
});
