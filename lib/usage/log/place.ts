import type { SourcePlace } from "@/lib/model/scanning/host-usage";

/** A log of launches, which any host can keep through a hook. */
export function logAt(path: string): SourcePlace {
  return {
    kind: "log",
    label: "Log",
    path,
    read: async (file, reading) => (await import("./read")).readLog(file, reading),
  };
}
