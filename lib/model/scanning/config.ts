import type { Severity } from "../agents/finding";

/** `<root>/stocktake/config.json`. */
export interface Config {
  rules: ReadonlyMap<string, Severity | "off">;
  /** Names newer than the catalog. */
  tools: string[];
  models: string[];
}
