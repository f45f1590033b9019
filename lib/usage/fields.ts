import { z } from "zod";
import { isRecord } from "@/lib/model/json";

/**
 * Absent, null and ill-typed all come to the same: the record does not say. The test comes before zod's own,
 * since an issue that is built only to be dropped costs more than the parse.
 */
function field<Value>(isWellTyped: (value: unknown) => value is Value): z.ZodType<Value | undefined> {
  return z.transform((value) => (isWellTyped(value) ? value : undefined)).optional();
}

function isTextUpTo(length: number): (value: unknown) => value is string {
  return (value): value is string => typeof value === "string" && value.length > 0 && value.length <= length;
}

/** A name or an id. The bound keeps prose that a logger put in the wrong field out of the database. */
export const label = field(isTextUpTo(256));
export const folder = field(isTextUpTo(4096));
export const amount = field((value): value is number => Number.isSafeInteger(value) && Number(value) >= 0);
export const flag = field((value): value is boolean => typeof value === "boolean");

export function objectOf<Shape extends z.ZodRawShape>(
  shape: Shape,
): z.ZodType<z.infer<z.ZodObject<Shape>> | undefined> {
  return z.preprocess((value) => (isRecord(value) ? value : undefined), z.object(shape).optional()).optional();
}

export function listOf<Item>(item: z.ZodType<Item>): z.ZodType<Item[] | undefined> {
  return z
    .preprocess((value) => (Array.isArray(value) ? value.filter(isRecord) : undefined), z.array(item).optional())
    .optional();
}

export function tryJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
