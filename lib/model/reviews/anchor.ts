import type { Place } from "./review";

/** A cited line as the reviewer saw it, by which it is found again once the file has changed. */
export interface Anchor extends Place {
  text: string;
  /** The lines above and below, which tell equal lines apart. */
  around: string;
}

/** What one piece of evidence pointed at when it was written. */
export interface Citation {
  evidence: string;
  /** Of the agent at that time. */
  sha256: string;
  anchors: Anchor[];
}
