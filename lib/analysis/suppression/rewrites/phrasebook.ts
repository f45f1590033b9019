import type { SuppressionKind } from "@/lib/model/agents/candidates";

export interface Rewrite {
  from: RegExp;
  to: string | ((...groups: string[]) => string);
  /** Kinds for which the stock sentence reads better. */
  except?: SuppressionKind[];
}

/** How one language says the opposite of an order. */
export interface Phrasebook {
  /** For a clause that gives an order. The first that fits is used. */
  clauses: Rewrite[];
  /** Tried first for a heading, a label or a list's lead-in. */
  titles: Rewrite[];
  /** Then all of these, so that the rest of the clause agrees: "unless" becomes "whether or not". */
  conditions: Rewrite[];
  /** For text around an order that would still announce a filter. */
  frames: Rewrite[];
  /** Replaces a clause that no rewrite fits. */
  stock: Record<SuppressionKind, string>;
  stockTitle: string;
  /** Said once in each section: as a sentence, or as an aside before a colon. */
  note: string;
  aside: string;
  fullStop: string;
  /** Between two sentences. */
  space: string;
  /** Turns the finished text into the script of `original`. */
  matchScript?: (text: string, original: string) => string;
}

export function apply(text: string, { from, to }: Rewrite): string {
  // The two branches pick different overloads.
  return typeof to === "string" ? text.replace(from, to) : text.replace(from, to);
}

export function applyAll(text: string, rewrites: Rewrite[]): string {
  return rewrites.reduce(apply, text);
}
