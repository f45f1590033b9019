import { z } from "zod";
import { childOf, membersOf, type Node } from "@/lib/documents/tree";
import { quoted } from "@/lib/rules/define";
import type { Fault } from "./reading";

export interface FieldType {
  schema: z.ZodType;
  /** Ends "It must be". */
  called: string;
}

export type FieldTypes = Readonly<Record<string, FieldType>>;

export const TEXT: FieldType = { schema: z.string(), called: "text" };
export const FLAG: FieldType = { schema: z.boolean(), called: "true or false" };
export const TEXT_LIST: FieldType = { schema: z.array(TEXT.schema), called: "a list, such as [one, two]" };
export const TEXT_OR_LIST: FieldType = { schema: z.union([TEXT.schema, TEXT_LIST.schema]), called: "text or a list" };
export const MAP: FieldType = { schema: z.looseObject({}), called: "a map of keys and values" };

export function readText(fields: Node | null, key: string): string | null {
  const data = childOf(fields, key)?.data;
  return typeof data === "string" ? data : null;
}

export function findMissingFields(fields: Node, keys: readonly string[]): Fault[] {
  return keys.filter((key) => !childOf(fields, key)).map((key) => ({ message: `It has no ${key}. Add one.` }));
}

export function findWrongTypes(fields: Node, types: FieldTypes): Fault[] {
  return membersOf(fields).flatMap((member) => {
    const type = Object.hasOwn(types, member.key) ? types[member.key] : undefined;
    if (!type || type.schema.safeParse(member.node.data).success) return [];
    return { at: member, message: `${quoted(member.key)} must be ${type.called}. Correct it.` };
  });
}
