import fs from "node:fs";
import { expect, onTestFinished, test } from "vitest";
import Database from "@/db/driver";
import { CONFIG, setUp } from "../testing/project";

const DATA = "home/.local/share/opencode";

function databaseIn(box, name = "opencode.db") {
  fs.mkdirSync(box.at(DATA), { recursive: true });
  const database = new Database(box.at(DATA, name));
  onTestFinished(() => database.close());
  return database;
}

test.each([
  [{}, 2],
  [{ agent: {} }, 1],
  [{ plugin: [] }, 1],
  [{ agent: {}, plugins: [] }, 2],
])("without a database, the config %j means version %i", (config, version) => {
  expect(setUp({ [CONFIG]: config }, null).scan().facts.opencode).toMatchObject({
    assumed: { version },
    database: null,
  });
});

test("the database outweighs the config, and the flag outweighs both", () => {
  const box = setUp({ [CONFIG]: { agents: {} } }, null);
  const database = databaseIn(box);
  database.exec("CREATE TABLE session (id); INSERT INTO session VALUES ('tablesession_v2session_v2')");
  expect(box.scan().facts.opencode).toMatchObject({ assumed: { version: 1 }, database: box.at(DATA, "opencode.db") });
  expect(box.scan({ hostFlags: { opencode: "2" } }).facts.opencode.assumed.version).toBe(2);
});

test.each(["delete", "wal"])("an upgrade is seen in a schema of many pages, in %s mode", (mode) => {
  const box = setUp({ [CONFIG]: { agent: {} } }, null);
  const database = databaseIn(box);
  database.pragma("synchronous = off");
  database.pragma(`journal_mode = ${mode}`);
  database.exec("CREATE TABLE session (id); INSERT INTO session VALUES (zeroblob(500000))");
  for (let index = 0; index < 40; index++) database.exec(`CREATE TABLE t${index} (${"c".repeat(500)})`);
  expect(box.scan().facts.opencode.assumed.version).toBe(1);
  database.exec("CREATE TABLE session_v2 (id)");
  expect(box.scan().facts.opencode.assumed.version).toBe(2);
});

test("a development build's database is found, and OPENCODE_DB overrides it", () => {
  const box = setUp({ "other.db": "not a database" }, null);
  databaseIn(box, "opencode-dev.db").exec("CREATE TABLE session (id)");
  expect(box.scan().facts.opencode).toMatchObject({
    assumed: { version: 1 },
    database: box.at(DATA, "opencode-dev.db"),
  });
  box.environment.variables.OPENCODE_DB = box.at("other.db");
  expect(box.scan().facts.opencode).toMatchObject({ assumed: { version: 2 }, database: box.at("other.db") });
});

test.each(["in use", "closed"])("a scan changes nothing beside a database in WAL mode that is %s", (state) => {
  const box = setUp({}, null);
  const database = databaseIn(box, "opencode-#1?.db");
  database.pragma("journal_mode = wal");
  database.exec("CREATE TABLE session (id)");
  if (state === "closed") database.close();
  const files = () => fs.readdirSync(box.at(DATA)).map((name) => [name, fs.statSync(box.at(DATA, name)).size]);
  const before = files();
  expect(box.scan().facts.opencode.assumed.version).toBe(1);
  expect(files()).toEqual(before);
});
