import { unique } from "@/lib/model/base/collections";
import type { Disk } from "@/lib/model/scanning/disk";
import type { Scan } from "@/lib/model/scanning/scan";

/** What keeps a total from being complete: definitions, settings that decide what loads, and folders. */
export function listUnreadPaths({ unreadable, problems }: Pick<Scan, "unreadable" | "problems">, disk: Disk): string[] {
  const hiding = problems.filter((problem) => problem.unknownScope || disk.kindOf(problem.path) === "folder");
  return unique([...unreadable, ...hiding].map(({ path }) => path));
}
