import type { Agent } from "@/lib/model/agents/agent";
import { fileLineOf } from "@/lib/model/base/text";
import type { Place } from "@/lib/model/reviews/review-view";
import type { Workspace } from "../context";
import { sourceOf } from "../views/agent-parts";

export interface SourceLine extends Place {
  text: string;
}

/** The lines that a model is shown and may cite: the same that the Review screen shows. */
export function sourceLinesOf(workspace: Workspace, agent: Agent): SourceLine[] {
  return sourceOf(workspace, agent).passages.flatMap((passage) =>
    passage.text
      .replace(/\n$/, "")
      .split("\n")
      .map((text, index) => ({ path: passage.path, line: fileLineOf(passage, index + 1), text })),
  );
}
