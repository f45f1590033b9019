import type { Grant } from "../agents/agent";
import type { Aspect } from "../agents/copies";
import type { Review } from "../reviews/review";
import type { VerdictKind } from "../reviews/verdict";

export interface ShownCopy {
  id: string;
  hostLabel: string;
  path: string;
  statusReason: string | null;
  description: string;
  body: string;
  bodyLines: number;
  /** The file that it points at, if it is a thin wrapper. */
  sharedPrompt: string | null;
  canWrite: boolean | null;
  grant: Grant;
  isGenerated: boolean;
  /** From the copy in view. */
  differs: Aspect[];
  /** It leads to the same prompt as the copy in view, but a thin wrapper among the two has other words of its own. */
  isWordedApart: boolean;
}

export interface CopiesView {
  own: ShownCopy;
  others: ShownCopy[];
}

/** What was said of another copy in this audit. It counts for nothing until the reviewer takes it. */
export interface Offer {
  hostLabel: string;
  verdict: { kind: VerdictKind; text: string };
  /** Only those that carry over, citing this copy's own lines. */
  answers: Review["answers"];
}
