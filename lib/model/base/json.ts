import { type ParseError, parseTree, printParseErrorCode } from "jsonc-parser";
import type { z } from "zod";
import type { TextFile } from "../scanning/disk";
import type { Problem } from "./errors";
import { positionAt } from "./text";

export type Parsed<Value> = { ok: true; value: Value } | { ok: false; problem: Problem };

/** Strict JSON against a schema. The problem gives the cause; the caller adds the effect and the cure. */
export function parseJson<Value>(file: Pick<TextFile, "path" | "text">, schema: z.ZodType<Value>): Parsed<Value> {
  let data: unknown;
  try {
    data = JSON.parse(file.text);
  } catch {
    return { ok: false, problem: { path: file.path, ...syntaxErrorIn(file.text) } };
  }
  const result = schema.safeParse(data);
  if (result.success) return { ok: true, value: result.data };
  const issue = nearestIssue(result.error.issues);
  const where = issue?.path.length ? `"${issue.path.map(String).join(".")}"` : "The top level";
  return {
    ok: false,
    problem: { path: file.path, line: null, message: `${where} has the wrong shape (${issue?.message}).` },
  };
}

/** A union says only "Invalid input". The form that got furthest into the value says what is wrong with it. */
function nearestIssue([issue]: readonly z.core.$ZodIssue[]): Pick<z.core.$ZodIssue, "path" | "message"> | undefined {
  if (issue?.code !== "invalid_union") return issue;
  const [inner] = issue.errors
    .flatMap((form) => nearestIssue(form) ?? [])
    .sort((a, b) => b.path.length - a.path.length);
  return inner ? { path: [...issue.path, ...inner.path], message: inner.message } : issue;
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** `JSON.parse` gives no line, so a second parser finds it. */
function syntaxErrorIn(text: string): Omit<Problem, "path"> {
  const conflict = text.search(/^<{7} /m);
  if (conflict !== -1) return { line: positionAt(text, conflict).line, message: "It holds merge-conflict marks." };
  if (text.trim() === "") return { line: 1, message: "It is empty, which is not valid JSON." };

  const errors: ParseError[] = [];
  try {
    parseTree(text, errors, { disallowComments: true });
  } catch {
    return { line: null, message: "It is not valid JSON (nested too deeply)." };
  }
  const [first] = errors;
  if (!first) return { line: null, message: "It is not valid JSON." };
  const cause = printParseErrorCode(first.error)
    .replace(/\B[A-Z]/g, " $&")
    .toLowerCase();
  return { line: positionAt(text, first.offset).line, message: `It is not valid JSON (${cause}).` };
}
