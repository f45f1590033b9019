"use client";

import { type ReactNode, useSyncExternalStore } from "react";

const FORMATS = {
  date: { day: "numeric", month: "short", year: "numeric" },
  day: { day: "numeric", month: "short" },
  time: { hour: "2-digit", minute: "2-digit" },
  both: { day: "numeric", month: "short", year: "numeric", hour: "2-digit", minute: "2-digit" },
} as const satisfies Record<string, Intl.DateTimeFormatOptions>;

export function formatTime(at: number, format: keyof typeof FORMATS, timeZone?: string): string {
  return new Date(at).toLocaleString("en-GB", { ...FORMATS[format], timeZone });
}

const subscribeToNothing = (): (() => void) => () => undefined;

/** In the browser's zone. The first paint is in UTC, which the server and the browser agree on. */
export function Time({ at, format = "date" }: { at: number; format?: keyof typeof FORMATS }): ReactNode {
  const text = useSyncExternalStore(
    subscribeToNothing,
    () => formatTime(at, format),
    () => formatTime(at, format, "UTC"),
  );
  return (
    <time dateTime={new Date(at).toISOString()} suppressHydrationWarning>
      {text}
    </time>
  );
}
