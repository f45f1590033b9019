import path from "node:path";
import type { Disk, Environment } from "@/lib/model/scanning/disk";
import type { Version } from "../catalog/catalog";

export function findDatabase(disk: Disk, { cwd, home, variables }: Environment): string | null {
  const data = variables.XDG_DATA_HOME || (home === null ? null : path.join(home, ".local", "share"));
  const folder = data === null ? null : path.resolve(cwd, data, "opencode");
  const ifFile = (file: string): string | null => (disk.kindOf(file) === "file" ? file : null);
  if (variables.OPENCODE_DB) return ifFile(path.resolve(folder ?? cwd, variables.OPENCODE_DB));
  if (folder === null) return null;

  const names = disk.list(folder);
  const name = names.find((each) => each === "opencode.db") ?? names.find((each) => /^opencode-.+\.db$/.test(each));
  return name === undefined ? null : ifFile(path.join(folder, name));
}

/** The file also holds credentials, so only the names of its tables are read. */
export function versionOfDatabase(disk: Disk, file: string): Version | null {
  const tables = disk.tablesIn(file);
  if (tables.includes("session_v2")) return 2;
  return tables.includes("session") ? 1 : null;
}
