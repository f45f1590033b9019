import path from "node:path";
import { jsonSyntax } from "./json-syntax";
import type { SettingsSyntax } from "./reversal";

const SYNTAXES: Record<string, SettingsSyntax> = { ".json": jsonSyntax, ".jsonc": jsonSyntax };

export function findSettingsSyntax(file: string): SettingsSyntax | undefined {
  return SYNTAXES[path.extname(file).toLowerCase()];
}
