/** "pending" outlives a request only where the process died, or a failed write could not be taken back. */
export const CHANGE_STATUSES = ["pending", "applied", "rolled-back"] as const;
export type ChangeStatus = (typeof CHANGE_STATUSES)[number];

export interface FileSummary {
  /** For display, with `~` for the home. */
  path: string;
  /** Where the bytes really are, if a link leads elsewhere. */
  realPath: string | null;
  kind: "edit" | "create" | "delete";
  added: number;
  removed: number;
}

/** Texts have no byte-order mark and `\n` line ends, and are empty where there is no file. */
export interface FileDiff extends FileSummary {
  before: string;
  after: string;
  /** Credentials are hidden in the texts, so they are no copy of the file. */
  isMasked?: boolean;
  /** What the diff cannot show, such as a change of encoding. */
  notes: string[];
}

export interface ChangeSummary {
  id: number;
  title: string;
  status: ChangeStatus;
  at: number;
  /** Null for a change that belongs to no decision, such as installing a hook. */
  reviewId: number | null;
  /** The change that this one takes back, and the one that took this one back. */
  undoes: number | null;
  undoneBy: number | null;
  /** Whether to offer Undo. A later edit can still make it refuse. */
  canUndo: boolean;
  files: FileSummary[];
}

export interface ChangeDetail extends ChangeSummary {
  files: FileDiff[];
  /** Why Undo would refuse right now. */
  undoRefusal: string | null;
}

export interface EarlierFileRequest {
  changeId: number;
  /** Among the change's files. */
  position: number;
}

export interface EarlierFile {
  name: string;
  base64: string;
}

export interface InterruptedChange extends ChangeSummary {
  /** "other" is a file that someone has edited since: Finish refuses, and Roll back leaves it alone. */
  files: (FileSummary & { state: "before" | "after" | "other" })[];
}
