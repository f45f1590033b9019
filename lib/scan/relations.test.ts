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

it.each([
  ["", null],
  ["  after_reasoning:\n    transition to @subagent.postgres_expert\n", "one-names-the-other"],
])("two blocks that one router leads to, the first ending in %j", (ending, because) => {
  const go = (name) => `      go_${name}: @utils.transition to @subagent.${name}\n`;
  const script = [
    `start_agent desk:\n  reasoning:\n    actions:\n${go("postgres_pro")}${go("postgres_expert")}`,
    `subagent postgres_pro:\n  description: "${PRO}"\n${ending}`,
    `subagent postgres_expert:\n  description: "${EXPERT}"\n`,
  ].join("\n");
  const box = sandbox({ "project/Desk.agent": script });
  expect(evidenceJson(scanOf(box, { dir: box.at("project") })).overlaps).toMatchObject([
    { relation: because ? "related" : "same-job", related_because: because },
  ]);
});
