import { expect, test } from "vitest";
import { listUsageRows, toUsageJson } from "@/lib/audit/usage/output";
import { day, home, invoke, iso, jsonl, LOG, read } from "@/lib/audit/usage/testing/records";
import { usageText } from "./usage-text";

async function example() {
  const lines = [invoke(-40), invoke(-3), invoke(-2, { agent: "Explore" }), invoke(-1, { agent: "scuot", ok: false })];
  const box = home({ [LOG]: `${jsonl(lines)}{"ts": "torn\n` });
  const { workspace, report } = await read(box, day(0), { dir: box.at("home/.claude") });
  return { box, report, rows: listUsageRows(workspace.scan, report) };
}

test("the table has a dash for what is unmeasured, and other names and refusals apart", async () => {
  const { box, report, rows } = await example();
  expect(usageText(report, rows, box.at("home"))).toMatchInlineSnapshot(`
    "Agent  7d  30d  90d  Seen  Tokens   Last used
    scout   1    1    –     2       –  2026-06-12  2 in the 40 days covered; new
    idle    0    0    –     0       –           –  0 in the 40 days covered; new

    No definition here  7d  30d  90d  Seen  Tokens   Last used
    Explore              1    1    –     1       –  2026-06-13  1 in the 40 days covered

    Refused by the host  Attempts
    scuot                       1  no definition here

    Transcripts ~/.claude/projects: not there
    Log ~/.claude/metrics/agent-usage.jsonl: 4 events on record, covers 2026-05-06 to 2026-06-15
      Skipped 1 line that could not be understood: line 5. Each record needs a time in "ts" and a name in "agent".

    Counts are lower bounds; – is unmeasured. The records cover 40 of the last 90 days."
  `);
});

test("the JSON has every name, with null for what is unmeasured", async () => {
  const { report, rows } = await example();
  expect(toUsageJson(report, rows)).toMatchObject({
    sources: [{ kind: "transcripts" }, { kind: "log", status: "ok", events: 4, skipped_lines: 1 }],
    agents: {
      scout: { "7d": 1, "30d": 1, "90d": null, seen: 2, failed: 0, main_sessions: 0, last_used: iso(-3), tokens: null },
      idle: { "7d": 0, seen: 0, last_used: null },
      scuot: { seen: 0, failed: 1, defined: false },
    },
  });
});
