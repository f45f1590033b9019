import fs from "node:fs";
import { expect, test } from "vitest";
import { sandbox } from "@/lib/testing/sandbox";
import Driver from "./driver";
import { openDatabase } from "./open";

const PAGE = 4096;

function created() {
  const folder = sandbox().at("my data é");
  openDatabase(folder).close();
  return { folder, file: `${folder}/stocktake.db` };
}

function execute(file, statements) {
  new Driver(file).exec(statements).close();
}

test("creates a private folder, and opens its database again", () => {
  const { folder } = created();
  openDatabase(folder).close();
  expect(fs.statSync(folder).mode & 0o777).toBe(0o700);
  expect(fs.readdirSync(folder)).toEqual(["stocktake.db"]);
});

test.each([
  ["is no database", (file) => fs.writeFileSync(file, "text".repeat(PAGE)), "is damaged"],
  ["is cut short", (file) => fs.truncateSync(file, 3 * PAGE), "is damaged"],
  [
    "has a bad page that no query has met",
    (file) => fs.writeFileSync(file, fs.readFileSync(file).fill(0xff, PAGE, 2 * PAGE)),
    "is damaged",
  ],
  ["is from a newer version", (file) => execute(file, "PRAGMA user_version = 999"), "by a newer"],
  ["has tables and no version of ours", (file) => execute(file, "PRAGMA user_version = 0"), "another program"],
])("a file that %s is refused and left byte for byte", (_, spoil, message) => {
  const { folder, file } = created();
  spoil(file);
  const before = fs.readFileSync(file);
  expect(() => openDatabase(folder)).toThrow(new RegExp(`${message}.*left as it is\\.\\n.*--data-dir\\.$`));
  expect(fs.readFileSync(file).equals(before)).toBe(true);
  expect(fs.readdirSync(folder)).toEqual(["stocktake.db"]);
});

/** A copy of the files as a kill just after `statements` would leave them. */
function killedAfter(statements) {
  const { folder, file } = created();
  const client = new Driver(file).exec(statements);
  const copy = sandbox().at("data");
  fs.cpSync(folder, copy, { recursive: true });
  client.close();
  return copy;
}

test("the log that a killed newer version left is not folded in", () => {
  const folder = killedAfter("PRAGMA user_version = 999");
  const contents = () => ["db", "db-wal"].map((end) => fs.readFileSync(`${folder}/stocktake.${end}`, "base64"));
  const before = contents();
  expect(() => openDatabase(folder)).toThrow("by a newer");
  expect(contents()).toEqual(before);
});

test("the log that a killed run of this version left is taken in", () => {
  const { db, close } = openDatabase(killedAfter("CREATE TABLE late AS SELECT 1 AS one"));
  expect(db.all("SELECT one FROM late")).toEqual([{ one: 1 }]);
  close();
});
