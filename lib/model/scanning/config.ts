import type { Severity } from "../agents/finding";

/** `<root>/stocktake/config.json`. */
export interface Config {
  rules: ReadonlyMap<string, Severity | "off">;
  /** Names newer than the catalog. */
  tools: string[];
  models: string[];
  /** Globs for what `lint` leaves out. */
  exclude: string[];
  /** In description words, for `lint --base`. */
  budget?: number;
  /** By a plugin's name, or "*". */
  pluginBudgets: ReadonlyMap<string, number>;
}
