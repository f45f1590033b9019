import fs from "node:fs";
import { expect, onTestFinished, test } from "vitest";
import Driver from "@/db/driver";
import { DAY_MS } from "@/lib/model/usage";
import { sandbox } from "@/lib/testing/sandbox";
import { read, windowsOf } from "./testing/records";

const DATABASE = "home/.local/share/opencode/opencode.db";
const RECORDED = 1798171700000;
const NOW = RECORDED + 8 * DAY_MS;

function withDatabase(...versions) {
  const box = sandbox({
    "project/.opencode/agents/reviewer.md": "---\ndescription: Reviews.\nmode: subagent\n---\nReview.\n",
    [DATABASE]: "",
  });
  box.layOut("opencode-usage", "sql");
  const database = new Driver(box.at(DATABASE));
  onTestFinished(() => database.close());
  for (const version of versions) database.exec(box.read(`sql/usage-v${version}.sql`));
  return { box, database };
}

test.each([
  [1, { seen: 1, failed: 0, tokens: 110 }, 1],
  [2, { seen: 1, failed: 1, tokens: 220 }, 2],
])("version %i: launches, refusals and main sessions", async (version, reviewer, unknown) => {
  const { box } = withDatabase(version);
  const before = fs.readFileSync(box.at(DATABASE));
  const { agents } = await read(box, NOW);
  expect(agents.reviewer).toMatchObject(reviewer);
  expect(windowsOf(agents.reviewer)).toEqual([0, null, null]);
  expect(agents.nosuch).toMatchObject({ seen: 0, failed: unknown });
  expect(agents.build.mainSessions).toBe(1);
  expect(fs.readFileSync(box.at(DATABASE)).equals(before)).toBe(true);
});

test("a session in both versions' tables counts once, and version 1 names a main agent in its messages", async () => {
  const { box, database } = withDatabase(1, 2);
  database.exec(`INSERT INTO session_v2 SELECT * FROM session;
    CREATE TABLE message (id, session_id, time_created, data);
    INSERT INTO message SELECT 'm', id, time_created, '{"role":"assistant","agent":"plan"}' FROM session;
    INSERT INTO message SELECT 'torn', id, time_created, '{"role":' FROM session;`);
  const { agents } = await read(box, NOW);
  expect([agents.reviewer.seen, agents.build.mainSessions, agents.plan.mainSessions]).toEqual([2, 2, 1]);
});

test("tokens include the cache, from a session's columns or from its replies", async () => {
  const { box, database } = withDatabase(1);
  database.exec("ALTER TABLE session ADD tokens_cache_read DEFAULT 1000");
  expect((await read(box, NOW)).agents.reviewer.cost).toMatchObject({
    tokens: { total: 1110 },
    durationMs: { total: 110 },
    models: [{ name: "m" }],
  });

  const tokens = { input: 50, output: 5, reasoning: 1, cache: { read: 500, write: 20 } };
  const data = JSON.stringify({ role: "assistant", modelID: "big", tokens, time: { created: 1, completed: 401 } });
  database.exec("CREATE TABLE message (id, session_id, time_created, data)");
  const insert = database.prepare("INSERT INTO message SELECT ?, id, ?, ? FROM session WHERE parent_id IS NOT NULL");
  insert.run("old", RECORDED, data);
  insert.run("resumed", NOW, data);
  expect((await read(box, NOW)).agents.reviewer.cost).toMatchObject({
    tokens: { total: 1152 },
    durationMs: { total: 800 },
    models: [{ name: "big" }],
  });
});

test("rows that are only in the write-ahead log are read, and outlive both the row and the file", async () => {
  const { box, database } = withDatabase(2);
  database.pragma("journal_mode = WAL");
  await read(box, NOW);
  database.exec(`INSERT INTO session_v2 VALUES ('new', 'parent', 'reviewer', ${NOW}, 0, 1, 1)`);
  expect((await read(box, NOW)).agents.reviewer.seen).toBe(2);
  database.exec("DELETE FROM session_v2");
  expect((await read(box, NOW)).agents.reviewer.seen).toBe(2);
  fs.rmSync(box.at(DATABASE));
  expect((await read(box, NOW)).agents.reviewer.seen).toBe(2);
});

test("a project counts the sessions of its own directory", async () => {
  const { box, database } = withDatabase(1, 2);
  database.exec("ALTER TABLE session ADD directory DEFAULT '/elsewhere'; ALTER TABLE session_v2 ADD directory");
  database.prepare("UPDATE session_v2 SET directory = ?").run(box.at("project"));
  expect((await read(box, NOW, { dir: "." })).agents.reviewer).toMatchObject({ seen: 1, tokens: 220 });
});

test("a display name and its internal name add up", async () => {
  const { box, database } = withDatabase(2);
  box.write("project/opencode.json", '{"plugin":["oh-my-opencode-slim"]}');
  box.write("project/.opencode/oh-my-opencode-slim.json", '{"agents":{"oracle":{"displayName":"sage"}}}');
  for (const name of ["oracle", "sage"])
    database.exec(`INSERT INTO session_v2 VALUES ('${name}', 'parent', '${name}', ${NOW}, 0, 1, 1)`);
  const { agents } = await read(box, NOW);
  expect([agents.oracle?.seen, agents.sage?.seen].filter(Boolean)).toEqual([2]);
});

test.each([
  ["locked", "unreadable", ({ database }) => database.exec("BEGIN EXCLUSIVE")],
  ["of an unknown schema", "not-understood", ({ database }) => database.exec("ALTER TABLE session_v2 RENAME TO v3")],
  ["not SQLite", "not-understood", ({ box }) => box.write(DATABASE, "x".repeat(4096))],
  ["missing", "missing", ({ box }) => fs.rmSync(box.at(DATABASE))],
])("a database that is %s is unmeasured", async (_, status, spoil) => {
  const made = withDatabase(2);
  spoil(made);
  const { agents, opencode } = await read(made.box, NOW);
  expect(windowsOf(agents.reviewer)).toEqual([null, null, null]);
  expect(opencode.status).toBe(status);
});
