export const SUPPRESSION_LABELS = {
  "confidence-threshold": "confidence threshold",
  "severity-floor": "severity floor",
  "finding-cap": "cap on findings",
  "be-conservative": "when in doubt, leave it out",
  "noise-filter": "noise filter",
  "do-not-report": "do-not-report exclusion",
} as const;
export type SuppressionKind = keyof typeof SUPPRESSION_LABELS;
