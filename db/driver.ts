import { loadDriver } from "./load-driver";

/** The build points every import of better-sqlite3 here, Drizzle's too. */
export default loadDriver();
