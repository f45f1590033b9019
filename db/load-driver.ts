import { createRequire } from "node:module";
import path from "node:path";
import type BetterSqlite3 from "better-sqlite3";
import { StocktakeError } from "@/lib/model/base/errors";
import { packageRoot } from "./package-root";

/** Version 13 ships its binaries but crashes on Node 20, where version 12 has to be built or downloaded. */
const DRIVER =
  Number.parseInt(process.versions.node, 10) >= 22
    ? { name: "better-sqlite3-13", spec: "better-sqlite3-13@npm:better-sqlite3@13" }
    : { name: "better-sqlite3", spec: "better-sqlite3@12" };

export function loadDriver(): typeof BetterSqlite3 {
  // The driver's only switch for `file:` addresses, which it reads once.
  process.env.SQLITE_USE_URI = "1";
  try {
    const Driver: typeof BetterSqlite3 = createRequire(import.meta.url)(DRIVER.name);
    // The binary loads with the first database.
    new Driver(":memory:").close();
    return Driver;
  } catch (cause) {
    // A copy beside the bundle is found first, however the package was installed and whatever is wrong with the other.
    const cure = `npm install --no-save --prefix "${path.join(packageRoot(), "dist")}" ${DRIVER.spec}`;
    throw new StocktakeError(
      "database",
      `SQLite is missing, or was not built for Node ${process.version}. \`evidence\` and \`lint\` work without it. To mend it, run:\n${cure}`,
      { cause },
    );
  }
}
