import path from "node:path";
import type { Agent } from "@/lib/model/agent";
import { unique } from "@/lib/model/collections";
import type { Reference } from "@/lib/model/decision";
import type { Disk } from "@/lib/model/disk";
import type { Scan } from "@/lib/model/scan";
import { clip, spanOf } from "@/lib/model/text";
import { type Mention, mentionsOf } from "./mentions";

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
export function impactOf(agent: Agent, scan: Scan, disk: Disk): Impact[] {
  return sourcesFor(agent, scan).flatMap((source) => impactIn(source, agent, disk));
}

function sourcesFor(agent: Agent, scan: Scan): Source[] {
  // A subagent of Agent Script is known only inside its own file.
  if (agent.dialect === "agent-script") return [{ kind: "agent", path: agent.path, isEditable: agent.editable }];
  const companions = scan.companions
    .filter((companion) => companion.kind !== "settings" || companion.dialect === agent.dialect)
    .map(({ kind, path, editable }) => ({ kind, path, isEditable: editable }));
  const agents = scan.agents
    .filter((other) => other.dialect === agent.dialect && other.id !== agent.id && !other.isNote)
    .flatMap(({ excerpt, body, editable }) =>
      [excerpt, ...body].map(({ path }): Source => ({ kind: "agent", path, isEditable: editable })),
    );
  // A file that is both, such as a config that defines agents, counts as the companion.
  return [...new Map([...agents, ...companions].map((source) => [source.path, source])).values()];
}

function impactIn({ kind, path: file, isEditable }: Source, agent: Agent, disk: Disk): Impact[] {
  const read = disk.read(file);
  const names = read.ok ? namesOf(agent, file).filter((name) => read.text.includes(name)) : [];
  if (!read.ok || names.length === 0) return [];
  const ownSpans = [agent.excerpt, ...agent.body].filter((passage) => passage.path === file).map(spanOf);
  const isCode = kind === "settings" || kind === "hook";
  const stem = path.basename(agent.path, ".md");

  const impact: Impact[] = [];
  let offset = 0;
  for (const [index, text] of read.text.split("\n").entries()) {
    const line = index + 1;
    const mentions = names
      .flatMap((name) =>
        mentionsOf(name, text, isCode).filter(({ isFile }) => (isFile ? name === stem : isCalled(agent, name, file))),
      )
      .map((mention) => ({ ...mention, start: offset + mention.start, end: offset + mention.end }));
    const [first] = mentions;
    if (first && !ownSpans.some(({ start, end }) => line >= start && line <= end))
      impact.push({ kind, path: file, line, text: excerptOf(text, first.start - offset), isEditable, mentions });
    offset += text.length + 1;
  }
  return impact;
}

function namesOf(agent: Agent, file: string): string[] {
  return unique([...callNamesOf(agent, file), path.basename(agent.path, ".md")]).filter((name) => name !== "");
}

function isCalled(agent: Agent, name: string, file: string): boolean {
  return callNamesOf(agent, file).includes(name);
}

/** Within its own plugin, an agent also goes by its name without the prefix. */
function callNamesOf(agent: Agent, file: string): string[] {
  if (agent.name === null) return [];
  const pluginFolder = path.resolve(agent.path, ...agent.file.split("/").map(() => ".."), "..");
  const isInPlugin = agent.plugin !== null && file.startsWith(path.join(pluginFolder, path.sep));
  return [agent.name, ...agent.aliases, ...(isInPlugin ? agent.name.split(":").slice(-1) : [])];
}

function excerptOf(line: string, column: number): string {
  const from = column < TEXT_LENGTH / 2 ? 0 : column - TEXT_LENGTH / 4;
  return (from > 0 ? "…" : "") + clip(line.slice(from, from + 2 * TEXT_LENGTH), TEXT_LENGTH);
}
