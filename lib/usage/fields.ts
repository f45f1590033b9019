import { z } from "zod";
import { isRecord } from "@/lib/model/base/json";

/**
 * Absent, null and ill-typed all come to the same: the record does not say. This is no `catch`, since an issue that
 * is built only to be dropped costs more than the parse.
 */
function field<Value>(read: (value: unknown) => Value | undefined): z.ZodType<Value | undefined> {
  return z.transform(read).optional();
}

function textUpTo(length: number): (value: unknown) => string | undefined {
  return (value) => (typeof value === "string" && value.length <= length && value.trim()) || undefined;
}

/** A name or an id. The bound keeps prose that a logger put in the wrong field out of the database. */
export const labelIn = textUpTo(256);
export const pathIn = textUpTo(4096);

export const label = field(labelIn);
export const folder = field(pathIn);
/** Shell loggers quote their numbers. */
export const amount = field((value) =>
  typeof value !== "object" && /^\d{1,15}$/.test(String(value)) ? Number(value) : undefined,
);
export const flag = field((value) => (typeof value === "boolean" ? value : undefined));

export function nested<Shape extends z.ZodRawShape>(shape: Shape): z.ZodType<z.infer<z.ZodObject<Shape>> | undefined> {
  return z.preprocess((value) => (isRecord(value) ? value : undefined), z.object(shape).optional()).optional();
}

export function tryJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
