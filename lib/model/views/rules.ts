import type { RuleInfo } from "../agents/finding";
import type { PlacedFinding } from "../reviews/review-view";

export interface RuleView extends RuleInfo {
  hostLabel: string;
  /** In the current scan. */
  found: number;
  /** The first of them. A finding in a skill or a settings file has no agent. */
  findings: (PlacedFinding & { agent: { id: string; name: string } | null })[];
  /** How many rows of the Agents table it reports. */
  agents: number;
}
