import { SUPPRESSION_LABELS, type SuppressionKind } from "@/lib/model/agents/candidates";
import { groupBy, unique } from "@/lib/model/base/collections";
import { clip } from "@/lib/model/base/text";
import { findOrders, type PlacedOrder } from "./orders";
import { Outline } from "./outline";

export interface SuppressionHit {
  /** 1-based within the body. */
  line: number;
  patterns: SuppressionKind[];
  text: string;
  /** A sentence that quotes the words behind the hit. */
  why: string;
}

const QUOTE_LENGTH = 80;

/** Lines that tell the agent to hold findings back. A wrapped sentence counts where its order begins. */
export function findSuppression(body: string): SuppressionHit[] {
  const outline = new Outline(body);
  const byLine = groupBy(findOrders(outline), ({ line }) => line);
  return [...byLine].map(([line, orders]) => ({
    line: line + 1,
    patterns: unique(orders.map(({ kind }) => kind)),
    text: outline.lines[line]?.trim() ?? "",
    why: orders.slice(0, 2).map(explain).join(" "),
  }));
}

function explain({ words, ground, kind }: PlacedOrder): string {
  const quotes = ground === undefined || words.includes(ground) ? [words] : [words, ground];
  const quoted = quotes.map((quote) => `“${clip(quote, QUOTE_LENGTH)}”`).join(" with ");
  return `${quoted} holds findings back (${SUPPRESSION_LABELS[kind]}).`;
}
