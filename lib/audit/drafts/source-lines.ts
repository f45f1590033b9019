import type { Agent } from "@/lib/model/agents/agent";
import { fileLineOf } from "@/lib/model/base/text";
import type { Place } from "@/lib/model/reviews/review";
import type { Workspace } from "../context";
import { buildSourceView } from "../views/agent-parts";

export interface SourceLine extends Place {
  text: string;
}

/** The lines that a model is shown and may cite: the same that the Review screen shows. */
export function listSourceLines(workspace: Workspace, agent: Agent): SourceLine[] {
  return buildSourceView(workspace, agent).passages.flatMap((passage) =>
    passage.text
      .replace(/\n$/, "")
      .split("\n")
      .map((text, index) => ({ path: passage.path, line: fileLineOf(passage, index + 1), text })),
  );
}
