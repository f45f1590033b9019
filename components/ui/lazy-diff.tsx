"use client";

import dynamic from "next/dynamic";

/** For screens that seldom show a diff, and should not load the editor until they do. */
export const LazyDiff = dynamic(async () => (await import("./diff")).Diff, {
  loading: () => <p className="p-4 text-muted">Loading the diff…</p>,
});
