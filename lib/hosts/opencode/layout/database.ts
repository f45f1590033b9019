import path from "node:path";
import type { Disk, Environment } from "@/lib/model/scanning/disk";
import type { Version } from "../catalog/catalog";

/** Where it is by default, there or not. */
export function locateDatabase({ cwd, home, variables }: Environment): string | null {
  const data = variables.XDG_DATA_HOME || (home && path.join(home, ".local", "share"));
  if (data) return path.resolve(cwd, data, "opencode", variables.OPENCODE_DB || "opencode.db");
  return variables.OPENCODE_DB ? path.resolve(cwd, variables.OPENCODE_DB) : null;
}

export function findDatabase(disk: Disk, environment: Environment): string | null {
  const usual = locateDatabase(environment);
  if (usual === null || disk.kindOf(usual) === "file") return usual;
  const folder = path.dirname(usual);
  const builds = environment.variables.OPENCODE_DB
    ? []
    : disk.list(folder).filter((name) => /^opencode-.+\.db$/.test(name));
  return builds.map((name) => path.join(folder, name)).find((file) => disk.kindOf(file) === "file") ?? null;
}

/** The file also holds credentials, so only the names of its tables are read. */
export function versionOfDatabase(disk: Disk, file: string): Version | null {
  const tables = disk.tablesIn(file);
  if (tables.includes("session_v2")) return 2;
  return tables.includes("session") ? 1 : null;
}
