import path from "node:path";
import { findStretches } from "@/lib/documents/toml/edit";
import { childOf, lineOf, type Member, mapNode, memberOf, membersOf } from "@/lib/documents/tree";
import { findWrongTypes, readText } from "@/lib/hosts/kit/fields";
import { createDefaults, type Fault, type FoundFile, type Home } from "@/lib/hosts/kit/reading";
import type { Survey } from "@/lib/hosts/kit/survey";
import { compareText } from "@/lib/model/base/text";
import type { TextFile } from "@/lib/model/scanning/disk";
import type { ScanContext } from "@/lib/model/scanning/host";
import { TABLE_KEYS } from "../catalog/catalog";
import type { Layer } from "../layout/layers";
import { CONFIG } from "../layout/places";
import { type CodexAgent, readRole } from "./role";

/** A layer's agents, strongest first: its tables by name, then its files by path. */
export function readLayer({ home, config }: Layer, survey: Survey): CodexAgent[] {
  const declared = membersOf(childOf(config?.tree, "agents"))
    .filter(({ node }) => node.kind === "map")
    .sort((a, b) => compareText(a.key, b.key))
    .flatMap((member) => (config ? readTable(home, config.file, member, survey.context) : []));
  const taken = new Set(declared.map(({ file }) => file.path));
  // Paths are compared folder by folder, so a slash comes before every other character.
  const spellForOrder = ({ relative }: FoundFile): string => relative.replaceAll("/", "\0");
  const discovered = survey
    .findFiles(home, (name) => /\.(toml|md)$/i.test(name))
    .filter(({ file }) => !taken.has(file.path) && (/\.toml$/i.test(file.path) || file.text.startsWith("---")))
    .sort((a, b) => compareText(spellForOrder(a), spellForOrder(b)));
  return [...declared, ...discovered.map(readDiscovered)];
}

function readDiscovered(found: FoundFile): CodexAgent {
  const agent = readRole(found);
  if (!found.relative.endsWith(".toml")) {
    const cure = agent.fields ? "Rename it." : "Write the agent as TOML, or move the file.";
    const message = `It reads only files whose names end in .toml, in lower case. ${cure}`;
    return { ...agent, faults: [{ message, severity: "warning" }] };
  }
  if (!agent.fields) return agent;
  const lacking = [
    ...(agent.name === null ? ["It has no name. Add one."] : []),
    ...(memberOf(agent.fields, "developer_instructions") ? [] : ["It has no developer_instructions. Add them."]),
  ];
  return { ...agent, faults: [...agent.faults, ...lacking.map((message) => ({ message }))] };
}

function readTable(home: Home, config: TextFile, member: Member, { disk, environment }: ScanContext): CodexAgent {
  const { node, key } = member;
  // Other settings may stand between a table's parts. They can hold secrets, and an agent's text is shown and stored.
  const [first = member] = findStretches(config.text, ["agents", key]);
  const text = config.text.slice(first.start, first.end);
  const alone: CodexAgent = {
    ...createDefaults(),
    file: config,
    home,
    folder: home.path,
    relative: CONFIG,
    part: key,
    isNote: false,
    fields: node,
    role: null,
    table: { file: config, member },
    name: key.trim(),
    description: readText(node, "description")?.trim() ?? "",
    excerpt: { path: config.path, firstLine: lineOf(member), text, folded: false },
    body: [],
    faults: findWrongTypes(node, TABLE_KEYS),
  };
  const written = readText(node, "config_file");
  if (written === null || alone.faults.length > 0) return alone;

  const file = disk.read(path.resolve(home.path, written.replace(/^~(?=\/)/, environment.home ?? "~")));
  if (!file.ok) {
    const cause = file.reason === "missing" ? "does not exist. Correct the path." : `cannot be read. ${file.message}`;
    const fault: Fault = { at: memberOf(node, "config_file"), message: `Its config_file, ${file.path}, ${cause}` };
    return { ...alone, faults: [fault] };
  }
  const folder = path.join(home.path, "agents");
  const own = readRole({ file, home, folder, relative: path.relative(folder, file.path).replaceAll(path.sep, "/") });
  return {
    ...own,
    part: key,
    table: alone.table,
    fields: own.fields && mapNode(own.fields, [...node.members, ...own.fields.members]),
    name: own.name ?? alone.name,
    description: own.description || alone.description,
  };
}
