import type { Field, Grant, Tool } from "../agents/agent";
import type { Checklist } from "../agents/finding";
import type { AgentHeading, Clue, PastVerdict, PlacedFinding, SourceView } from "../reviews/review-view";
import type { Launch } from "../run-cost";
import type { Usage } from "../usage";
import type { CopiesView } from "./copies";
import type { LaunchesView, LaunchPicture, ReachView, SearchView, ShownReference } from "./references";
import type { AgentSwitches } from "./savings";

export interface AgentView {
  agent: AgentHeading;
  shadowedBy: { id: string; path: string } | null;
  source: SourceView;
  findings: PlacedFinding[];
  candidates: Clue[];
  copies: CopiesView | null;
  grant: Grant;
  /** Null where the value could not be read. */
  tools: Tool[] | null;
  /** Null where an agent's own text sets them all. */
  fields: Field[] | null;
  neighbours: Clue[];
  names: { name: string; id: string | null; kind: string; line: number }[];
  namedBy: ShownReference[];
  search: SearchView;
  reach: ReachView;
  /** Whom it launches. */
  launches: LaunchesView["launches"];
  /** Of the nearest entry that leads to it. */
  picture: LaunchPicture | null;
  usage: Usage | null;
  /** The last few of which a cost is known, the latest first. */
  latestLaunches: Launch[];
  wordHistory: { at: number; words: number }[];
  switches: AgentSwitches;
  past: PastVerdict[];
  checklist: (Pick<Checklist, "checks"> & { findings: (PlacedFinding & { because?: string })[] }) | null;
}
