import path from "node:path";
import type { Agent } from "@/lib/model/agents/agent";
import { memoize, unique } from "@/lib/model/base/collections";
import { clip, spanOf } from "@/lib/model/base/text";
import type { Reference } from "@/lib/model/changes/decision";
import type { Disk } from "@/lib/model/scanning/disk";
import type { Scan } from "@/lib/model/scanning/scan";
import { findMentions, type Mention } from "./mentions";

export interface Impact extends Reference {
  isEditable: boolean;
  /** With offsets into the whole file. */
  mentions: Mention[];
}

interface Source {
  kind: Reference["kind"];
  path: string;
  isEditable: boolean;
}

const TEXT_LENGTH = 200;

/** Every line elsewhere in the harness that names the agent. */
export function findImpact(agent: Agent, scan: Scan, disk: Disk): Impact[] {
  return sourcesFor(agent, scan).flatMap((source) => impactIn(source, agent, disk));
}

function sourcesFor(agent: Agent, scan: Scan): Source[] {
  if (agent.localPrefixes) return [{ kind: "agent", path: agent.path, isEditable: agent.editable }];
  const companions = scan.companions
    .filter((companion) => companion.kind !== "settings" || companion.host === agent.host)
    .map(({ kind, path, editable }) => ({ kind, path, isEditable: editable }));
  const agents = scan.agents
    .filter((other) => other.host === agent.host && other.id !== agent.id && !other.isNote)
    .flatMap(({ excerpt, body, editable }) =>
      [excerpt, ...body].map(({ path }): Source => ({ kind: "agent", path, isEditable: editable })),
    );
  // A file that is both, such as a config that defines agents, counts as the companion.
  return [...new Map([...agents, ...companions].map((source) => [source.path, source])).values()];
}

function impactIn({ kind, path: file, isEditable }: Source, agent: Agent, disk: Disk): Impact[] {
  const read = disk.read(file);
  if (!read.ok) return [];
  const callNames = listCallNames(agent, file);
  const stem = path.basename(agent.path, ".md");
  const names = unique([...callNames, stem]).filter((name) => name !== "" && read.text.includes(name));
  if (names.length === 0) return [];

  function mentionsOn(text: string): Mention[] {
    return names.flatMap((name) =>
      findMentions(name, text, kind === "settings" || kind === "hook").filter(({ start, isFile }) => {
        // Its variables and actions often share a block's name.
        if (agent.localPrefixes) return agent.localPrefixes.some((prefix) => text.endsWith(prefix, start));
        return isFile ? name === stem : callNames.includes(name);
      }),
    );
  }

  const impact: Impact[] = [];
  let offset = 0;
  for (const [index, text] of read.text.split("\n").entries()) {
    const found = mentionsOn(text);
    if (found[0] && !holdsLine(agent, file, index + 1)) {
      const mentions = found.map((each) => ({ ...each, start: offset + each.start, end: offset + each.end }));
      impact.push({ kind, path: file, line: index + 1, text: clipAround(text, found[0].start), isEditable, mentions });
    }
    offset += text.length + 1;
  }
  return impact;
}

/** Whether that line is part of the agent's own text. */
export function holdsLine({ excerpt, body }: Agent, file: string, line: number): boolean {
  const spans = [excerpt, ...body].filter((passage) => passage.path === file).map(spanIn);
  return spans.some(({ start, end }) => line >= start && line <= end);
}

const spanIn = memoize(spanOf);

/** Within its own plugin, an agent also goes by its name without the prefix. */
function listCallNames(agent: Agent, file: string): string[] {
  if (agent.name === null) return [];
  const pluginFolder = path.resolve(agent.path, ...agent.file.split("/").map(() => ".."), "..");
  const isInPlugin = agent.plugin !== null && file.startsWith(path.join(pluginFolder, path.sep));
  return [agent.name, ...agent.aliases, ...(isInPlugin ? agent.name.split(":").slice(-1) : [])];
}

function clipAround(line: string, column: number): string {
  const from = column < TEXT_LENGTH / 2 ? 0 : column - TEXT_LENGTH / 4;
  return (from > 0 ? "…" : "") + clip(line.slice(from, from + 2 * TEXT_LENGTH), TEXT_LENGTH);
}
