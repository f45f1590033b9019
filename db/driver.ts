import { createRequire } from "node:module";
import type BetterSqlite3 from "better-sqlite3";
import { StocktakeError } from "@/lib/model/errors";

function loadDriver(): typeof BetterSqlite3 {
  // Version 13 ships its binaries but crashes on Node 20, where version 12 has to be built or downloaded.
  const name = Number.parseInt(process.versions.node, 10) >= 22 ? "better-sqlite3-13" : "better-sqlite3";
  try {
    const Driver: typeof BetterSqlite3 = createRequire(import.meta.url)(name);
    // The binary loads with the first database.
    new Driver(":memory:").close();
    return Driver;
  } catch (cause) {
    throw new StocktakeError(
      "database",
      `SQLite's binary is missing or was built for another Node than ${process.version}. Install agent-stocktake again.\n\`evidence\` and \`lint\` work without it.`,
      { cause },
    );
  }
}

/** The build points every import of better-sqlite3 here, Drizzle's too. */
export default loadDriver();
