import path from "node:path";
import type { Environment } from "@/lib/model/scanning/disk";

const VARIABLE = String.raw`\{env:([^{}\n]+)\}`;
/** A file's path may itself hold variables. */
const FILE = String.raw`\{file:((?:[^{}\n]|${VARIABLE}){1,4096})\}`;

const VARIABLES = new RegExp(VARIABLE, "g");
const FILES = new RegExp(FILE, "g");
const REFERENCE_HERE = new RegExp(`${VARIABLE}|${FILE}`, "y");

interface FileReference {
  /** With its braces. */
  written: string;
  target: string;
  offset: number;
}

/** `{env:NAME}` becomes the variable's value, or nothing. */
export function fillVariables(text: string, { variables }: Environment): string {
  return text.replace(VARIABLES, (_, name: string) => (Object.hasOwn(variables, name) && variables[name]) || "");
}

export function holdsReference(text: string): boolean {
  return text.includes("{env:") || text.includes("{file:");
}

/** The `{env:…}` or `{file:…}` that starts at `offset`. */
export function referenceAt(text: string, offset: number): string | null {
  REFERENCE_HERE.lastIndex = offset;
  return REFERENCE_HERE.exec(text)?.[0] ?? null;
}

export function fileReferencesIn(text: string): FileReference[] {
  return [...text.matchAll(FILES)].map((match) => ({ written: match[0], target: match[1] ?? "", offset: match.index }));
}

export function replaceFileReferences(text: string, replacement: (target: string) => string | null): string {
  return text.replace(FILES, (written, target: string) => replacement(target) ?? written);
}

export function pathOfReference(target: string, config: string, environment: Environment): string {
  const filled = fillVariables(target, environment);
  if (filled.startsWith("~/") && environment.home !== null) return path.join(environment.home, filled.slice(2));
  return path.resolve(environment.cwd, path.dirname(config), filled);
}
