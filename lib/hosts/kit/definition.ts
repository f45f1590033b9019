import { lineOf, type Member, memberOf, membersOf } from "@/lib/documents/tree";
import { agentId, hashText } from "@/lib/hosts/identity";
import type { Definition, Field, HostId } from "@/lib/model/agents/agent";
import { clip } from "@/lib/model/base/text";
import type { Reading } from "./reading";

const FIELD_LENGTH = 200;

type Standing = Pick<Definition, "status" | "statusReason">;

export function identify(host: HostId, { home, folder, relative, part }: Reading): string {
  // An installed plugin's folder may carry its version.
  const place = home.isReadOnly && home.plugin ? home.plugin : folder;
  return agentId(home.lender ?? host, place, relative, ...(part === undefined ? [] : [part]));
}

export function buildDefinition(host: HostId, agent: Reading, winner: Reading | null): Definition {
  const { file, home, fields, excerpt, body } = agent;
  const { status, statusReason } = decideStanding(agent, winner);
  const description = memberOf(fields, "description");
  const isWholeFile = agent.part === undefined && body.every(({ path }) => path === file.path);
  // Its description may stand in another file.
  const texts = [agent.description, ...[excerpt, ...body].map(({ text }) => text)];
  const shown = membersOf(fields).map(buildField);
  return {
    id: identify(host, agent),
    host,
    scope: home.scope,
    plugin: home.plugin ?? null,
    root: home.root.path,
    path: file.path,
    file: agent.relative,
    name: agent.name,
    aliases: [],
    status,
    statusReason,
    shadowedBy: winner && identify(host, winner),
    isNote: agent.isNote,
    editable: !home.isReadOnly,
    editNote: agent.editNote,
    mayBeShared: isWholeFile,
    description: agent.description,
    listingLine: status === "active" ? agent.listingLine : null,
    residency: agent.residency,
    excerpt,
    descriptionLines:
      description?.source.path === excerpt.path
        ? { start: lineOf(description), end: lineOf({ ...description, start: description.end }) }
        : null,
    body,
    tools: agent.tools,
    grant: agent.grant,
    fields: shown,
    origin: shown.find(({ name }) => name === "origin")?.value ?? null,
    sha256: isWholeFile ? file.sha256 : hashText(texts.join("\0")),
    mtimeMs: file.mtimeMs,
    birthtimeMs: file.birthtimeMs,
  };
}

function decideStanding(agent: Reading, winner: Reading | null): Standing {
  const ignored = agent.home.ignoredBecause ?? agent.ignoredBecause;
  const [fault] = agent.faults;
  if (agent.isNote) return { status: "not-loaded", statusReason: "It is a note, with no agent's fields." };
  if (ignored) return { status: "disabled", statusReason: ignored };
  if (fault) {
    const line = fault.at ? `Line ${lineOf(fault.at)}: ` : "";
    return { status: "not-loaded", statusReason: line + fault.message };
  }
  if (winner) return { status: "shadowed", statusReason: `${winner.file.path} loads in its place.` };
  if (agent.switchedOffBecause) return { status: "disabled", statusReason: agent.switchedOffBecause };
  return { status: "active", statusReason: null };
}

function buildField({ key, node, ...member }: Member): Field {
  const written = node.kind === "scalar" ? node.written : node.source.text.slice(node.start, node.end);
  const value = clip(written.slice(0, 2 * FIELD_LENGTH), FIELD_LENGTH);
  return { name: key, value, path: member.source.path, line: lineOf(member) };
}
