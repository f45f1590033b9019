export interface ProjectRow {
  path: string;
  shownPath: string;
  lastUsed: number;
  /** Its own agents, for each host that has some. Null if it could not be read. */
  costs: { hostLabel: string; agents: number; tokens: number }[] | null;
}

/** What the screens show, where that is not the place in which the command was started. */
export interface ElsewhereView {
  isDemo: boolean;
  opened: { project: string; from: string } | null;
}

export interface ProjectsView {
  /** The latest first. */
  rows: ProjectRow[];
  total: number;
}
