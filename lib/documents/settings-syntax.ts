import path from "node:path";
import { jsonSyntax } from "./json-syntax";
import type { SettingsSyntax } from "./reversal";
import { tomlSyntax } from "./toml/syntax";

const SYNTAXES: Record<string, SettingsSyntax> = { ".json": jsonSyntax, ".jsonc": jsonSyntax, ".toml": tomlSyntax };

export function findSettingsSyntax(file: string): SettingsSyntax | undefined {
  return SYNTAXES[path.extname(file).toLowerCase()];
}
