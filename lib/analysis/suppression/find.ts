import type { SuppressionKind } from "@/lib/model/candidates";

export interface SuppressionHit {
  /** 1-based within the body. */
  line: number;
  patterns: SuppressionKind[];
  text: string;
  /** A sentence that quotes the words behind the hit. */
  why: string;
}

export function findSuppression(body: string): SuppressionHit[] {
  return body.split("\n").flatMap((text, index): SuppressionHit[] => {
    const order = /\bonly report\b|\breport only\b/i.exec(text);
    return order
      ? [
          {
            line: index + 1,
            patterns: ["do-not-report"],
            text: text.trim(),
            why: `“${order[0]}” restricts the report.`,
          },
        ]
      : [];
  });
}
