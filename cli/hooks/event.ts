import { text } from "node:stream/consumers";

const WAIT_MS = 3_000;

/** The event that the host writes to stdin. It gives up on a stream that stays open. */
export async function readEvent(): Promise<unknown> {
  const timer = setTimeout(() => process.stdin.destroy(), WAIT_MS);
  try {
    return JSON.parse(await text(process.stdin));
  } finally {
    clearTimeout(timer);
  }
}

/** A hook runs at every launch or edit, and loading zod for a few strings would be most of its work. */
export function stringAt(event: unknown, ...keys: string[]): string | null {
  let value = event;
  for (const key of keys) value = typeof value === "object" && value !== null ? Reflect.get(value, key) : undefined;
  return typeof value === "string" && value !== "" ? value : null;
}
