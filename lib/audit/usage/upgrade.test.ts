import fs from "node:fs";
import { expect, test } from "vitest";
import Driver from "@/db/driver";
import { DAY_MS } from "@/lib/model/usage";
import { sandbox } from "@/lib/testing/sandbox";
import { workspaceOf } from "@/lib/testing/workspace";
import { findZoneCopies } from "@/lib/usage/log/keys";
import { LOG, PROJECTS, read, view, windowsOf } from "./testing/records";

const NOW = Date.UTC(2026, 11, 25, 18);
const FIRST_SCHEMA = fs.readFileSync(new URL("../../../drizzle/0000_initial.sql", import.meta.url), "utf8");

/** The first release counted scout 9 times, the teammate twice and idle's refusal once, over 200 days covered. */
function restore(statements = "") {
  const box = sandbox();
  box.layOut("stored/v1-usage");
  fs.mkdirSync(box.at("data"));
  const dump = box.read("usage.sql").replaceAll("@ROOT@", box.root);
  new Driver(box.at("data/stocktake.db")).exec(`${FIRST_SCHEMA};${dump};${statements}`).close();
  return box;
}

function expectTruth({ agents, report }) {
  expect(agents).toMatchObject({
    scout: { seen: 3 },
    builder: { seen: 1, tokens: 1500 },
    docs: { seen: 0, tokens: null },
    idle: { seen: 0, failed: 1 },
  });
  expect(windowsOf(agents.idle)).toEqual([0, 0, null]);
  expect(report.coveredDays).toBe(30);
}

test("it is right as soon as it opens, and after each read", async () => {
  const box = restore();
  expectTruth(view(Object.assign(workspaceOf(box), { now: () => NOW })));
  expectTruth(await read(box, NOW));
  const again = await read(box, NOW);
  expectTruth(again);
  expect(again.agents.builder.cost.models).toEqual([{ name: "claude-haiku-5-5", launches: 1 }]);
});

test("no event is lost where the records are gone or cut short", async () => {
  const box = restore();
  fs.rmSync(box.at(PROJECTS), { recursive: true });
  box.write(LOG, box.read(LOG).split("\n").slice(2).join("\n"));
  const { agents } = await read(box, NOW);
  expect([agents.scout.seen, agents.builder.seen, agents.docs.seen, agents.idle.failed]).toEqual([3, 1, 0, 1]);
});

test("copies that only the log can tell from launches go at the next read", async () => {
  const box = restore("UPDATE usage_events SET rowid = at WHERE name = 'scout'");
  expectTruth(await read(box, NOW));
});

test("days that monthly reads added up stay covered where launches vouch for them", async () => {
  const rows = [100, 75, 50, 25].map(
    (days) => `(1, 'call:${days}', 'launch', 'builder', ${NOW - days * DAY_MS}, NULL, NULL, NULL, '${days}', NULL)`,
  );
  const { agents } = await read(restore(`INSERT INTO usage_events VALUES ${rows}`), NOW);
  expect(windowsOf(agents.docs)).toEqual([0, 0, 0]);
});

test.each([
  ["on the hour", [0, 1, 2, 3, 4, 5]],
  ["on the hour, the latest first", [5, 4, 3, 2, 1, 0]],
])("launches %s are no copies of each other", (_, hours) => {
  expect(findZoneCopies(hours.map((hour) => `earlier:${NOW + hour * 3_600_000}:launch:scout:#1`))).toEqual([]);
});
