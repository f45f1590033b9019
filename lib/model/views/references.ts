import { formatNumber, plural } from "../base/text";
import type { Reference } from "../scanning/graph";
import type { LaunchWording } from "../scanning/launch-wording";

/** With its path for display. */
export interface ShownReference extends Pick<Reference, "kind" | "source" | "path" | "line" | "text"> {
  /** What a person types to get here, the nearest first. */
  entries: readonly string[];
  /** The name of the agent whose text holds the line. */
  fromName: string | null;
  /** It stands in another project, whose entries have no page here. */
  isElsewhere: boolean;
  /** Where the host of the agent that holds the line has its own. */
  wording?: LaunchWording;
}

export interface SearchView {
  files: number;
  folders: string[];
  /** How many of the files lie in none of the folders. */
  outside: number;
  leftOut: { path: string; reason: string }[];
}

/** A command, a skill, an agent or a file, with the first line on which it launches an agent. */
export interface Launcher {
  label: string;
  path: string;
  line: number;
}

/** How work comes to an agent. */
export interface ReachView {
  launchers: Launcher[];
  /** Lines that name it, or may, without launching it. */
  otherLines: number;
  /** Such as "3 launches in 28 days". */
  use: string;
  wording: LaunchWording;
}

interface Point {
  x: number;
  y: number;
}

export interface PictureNode {
  /** Null for the entry. */
  agentId: string | null;
  label: string;
  x: number;
  y: number;
  width: number;
  height: number;
}

/** An entry and the agents under it, laid out. A node's place is its top left corner. */
export interface LaunchPicture {
  entry: string;
  width: number;
  height: number;
  nodes: PictureNode[];
  /** `bendX` lies in the gap between two columns. */
  edges: { from: string; to: string; start: Point; end: Point; bendX: number }[];
  /** Agents that were left out to keep it readable. */
  omitted: number;
}

export interface LaunchesView {
  entries: { entry: string; agents: number }[];
  picture: LaunchPicture | null;
  launches: { agentId: string; name: string; reference: ShownReference }[];
}

export interface FileView {
  path: string;
  /** The agent that it defines, if it defines just one. */
  agent: { id: string; name: string } | null;
  lines: { line: number; text: string }[];
  totalLines: number;
}

export function linkToLine({ path, line }: { path: string; line: number }): string {
  return `/file?${new URLSearchParams({ path, line: String(line) })}#L${line}`;
}

export function linkToEntry(entry: string): string {
  return `/launches?${new URLSearchParams({ entry })}`;
}

export function describeSearch({ files, folders, outside }: SearchView): string {
  const searched = `Searched ${plural(files, "file")}`;
  if (outside === files) return `${searched}.`;
  const [first, second, ...others] = folders;
  const rest =
    others.length > 0 ? `, ${second} and ${plural(others.length, "more folder")}` : second && ` and ${second}`;
  const where = `in ${first}${rest ?? ""}`;
  if (outside === 0) return `${searched} ${where}.`;
  return `${searched}: ${formatNumber(files - outside)} ${where}, and ${formatNumber(outside)} elsewhere that a host loads or a file links to.`;
}
