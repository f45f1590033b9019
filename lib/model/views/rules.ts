import type { RuleInfo } from "../agents/finding";

export interface RuleView extends RuleInfo {
  hostLabel: string;
  /** In the current scan. */
  found: number;
}
