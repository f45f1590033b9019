import type { RuleInfo } from "../agents/finding";

export interface RuleView extends RuleInfo {
  /** In the current scan. */
  found: number;
}
