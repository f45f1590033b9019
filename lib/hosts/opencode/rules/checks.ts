import { closest, distance } from "fastest-levenshtein";
import { positionOf, type Spot } from "@/lib/documents/tree";
import type { Example, Fix, Report } from "@/lib/model/agents/finding";
import { groupBy, memoize } from "@/lib/model/base/collections";
import type { Edit } from "@/lib/model/changes/edit";
import type { Document, Entry } from "../layout/documents";
import type { Setup } from "../layout/setup";
import type { OpenCodeSubject } from "../loading/discover";
import type { Resolved } from "../loading/resolved";
import type { Roster } from "../loading/roster";

const NOBODY = "";

type Check = (subject: OpenCodeSubject) => Report[];

/** A report by its place in the syntax tree. */
export interface Note extends Pick<Report, "message" | "severity" | "fix"> {
  at: Spot;
  agent?: Resolved;
}

export function onDocument(check: (document: Document, setup: Setup) => Note[]): Check {
  return ({ file, setup }) => {
    if (!("source" in file)) return [];
    const notes = check(file, setup).filter(({ at }) => at.source === file.source);
    return notes.map((note) => placeNote(note, file, setup));
  };
}

/** For each agent that a file of OpenCode's own defines. In one that does not parse, its fields are a stand-in. */
export function onEntry(check: (entry: Entry, setup: Setup) => Note[]): Check {
  return onDocument((document, setup) =>
    (document.fault ? [] : document.entries).flatMap((entry) =>
      check(entry, setup).map((note) => ({ agent: setup.roster.owners.get(entry), ...note })),
    ),
  );
}

/** What such an agent seems to lack may stand in the file that does not parse. */
export function hasUnparsedLayer({ entries }: Resolved): boolean {
  return entries.some(({ document }) => document.fault !== null);
}

function placeNote({ at, agent, fix, ...rest }: Note, { place }: Document, { ids, roster }: Setup): Report {
  const owner = agent ?? ownerAt(at, roster);
  // Left out, the finding would go to every agent that shares its line in the config.
  const agentId = (owner && ids.get(owner)) ?? NOBODY;
  return {
    path: at.source.path,
    ...positionOf(at),
    agentId,
    fix: place.scope === "managed" ? undefined : fix,
    ...rest,
  };
}

const entriesBySource = memoize(({ owners }: Roster) => groupBy(owners.keys(), ({ document }) => document.source));

function ownerAt({ source, start }: Spot, roster: Roster): Resolved | undefined {
  const holdsIt = ({ slot }: Entry): boolean => !slot || (slot.member.start <= start && start < slot.member.end);
  const entry = entriesBySource(roster).get(source)?.find(holdsIt);
  return entry && roster.owners.get(entry);
}

export function makeFix(label: string, ...edits: Edit[]): Fix {
  return { label, edits };
}

/** The known name that `written` is probably a slip for. */
export function meantBy(written: string, known: readonly string[]): string | undefined {
  if (known.length === 0 || known.includes(written) || written.length > 100) return undefined;
  const nearest = closest(written.toLowerCase(), known);
  return distance(written.toLowerCase(), nearest.toLowerCase()) <= (written.length > 5 ? 2 : 1) ? nearest : undefined;
}

/** The `agent` key makes a scan assume version 1. */
export const ON_VERSION_1: Example = { "opencode.json": '{ "agent": {} }\n' };

/** A subagent with these lines added to its frontmatter. */
export function agentExample(fields = "", body = "Check each migration for locks."): Example {
  const lines = ["description: Reviews database migrations.", "mode: subagent", fields].filter(Boolean);
  return { ".opencode/agents/migrations.md": `---\n${lines.join("\n")}\n---\n${body}\n` };
}

export function configExample(config: unknown): Example {
  return { "opencode.json": `${JSON.stringify(config, null, 2)}\n` };
}

export function slimExample(config: unknown): Example {
  return {
    "opencode.json": '{ "plugin": ["oh-my-opencode-slim"] }\n',
    ".opencode/oh-my-opencode-slim.json": `${JSON.stringify(config, null, 2)}\n`,
  };
}
