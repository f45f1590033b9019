import { z } from "zod";

/** Absent, null and ill-typed all come to the same: the record does not say. */
export function lenient<Value>(schema: z.ZodType<Value>): z.ZodType<Value | undefined> {
  return schema.optional().catch(undefined);
}

/** A name or an id. The bound keeps prose that a logger put in the wrong field out of the database. */
export const label = lenient(z.string().trim().min(1).max(256));
export const folder = lenient(z.string().min(1).max(4096));
export const amount = lenient(z.int().nonnegative());

export function tryJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
