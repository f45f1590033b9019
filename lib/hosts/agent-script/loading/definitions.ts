import { agentId, hashText } from "@/lib/hosts/identity";
import type { Definition, Field, Tool } from "@/lib/model/agents/agent";
import { groupBy, memoize, unique } from "@/lib/model/base/collections";
import { findExtent } from "../editor/spacing";
import { endOf, entryOf } from "../parsing/walk";
import type { Block } from "./blocks";
import { readInstructions } from "./instructions";
import { readSetting, type Script } from "./script";

/** Where a file was found. */
interface Place {
  root: string;
  file: string;
  realPath: string;
  /** What to call the bot. */
  group: string;
}

export function buildDefinitions(script: Script, { root, file, realPath, group }: Place): Definition[] {
  const contents = buildContents(script);
  return [...blocksById(script, realPath)].flatMap(([id, block]) => {
    const content = contents.get(block);
    return content ? [{ ...content, id, root, file, group }] : [];
  });
}

/** An id comes from the block's name, and from its rank where a name is repeated, so it survives moving lines. */
export function blocksById(script: Script, realPath: string): Map<string, Block> {
  const namesakes = groupBy(script.isAgentforce ? script.blocks : [], (block) => block.name);
  return new Map(
    [...namesakes].flatMap(([name, blocks]) =>
      blocks.map((block, rank) => [agentId("agent-script", realPath, name, String(rank)), block] as const),
    ),
  );
}

const buildContents = memoize(
  (script: Script) => new Map(script.blocks.map((block) => [block, buildContent(script, block)])),
);

function buildContent(script: Script, block: Block): Omit<Definition, "id" | "root" | "file"> {
  const { path, mtimeMs, birthtimeMs } = script.file;
  const lineAt = (offset: number): number => script.locate(offset).line;
  const { start, end } = findExtent(script, block.entry);
  const text = script.text.slice(start, end);
  const described = entryOf(block.entry, "description");
  const tools = unique(
    block.bindings.flatMap(({ entry }) => (entry.value?.kind === "reference" ? entry.value.text : [])),
  );

  return {
    host: "agent-script",
    scope: "project",
    plugin: null,
    path,
    name: block.name,
    aliases: [],
    localPrefixes: ["@subagent.", "@topic."],
    status: "active",
    statusReason: null,
    shadowedBy: null,
    isNote: false,
    editable: true,
    description: block.description,
    listingLine: `${block.name}: ${block.description}`.trimEnd(),
    excerpt: { path, firstLine: lineAt(start), text, folded: false },
    descriptionLines: described ? { start: lineAt(described.start), end: lineAt(endOf(described)) } : null,
    body: readInstructions(script, block).map(({ passage }) => passage),
    tools: { kind: "listed", form: "yaml-list", items: tools.map((name) => classifyTool(name, block, script)) },
    grant: { kind: "only", tools },
    fields: readFields(script, block),
    origin: null,
    sha256: hashText(text),
    mtimeMs,
    birthtimeMs,
  };
}

/** A bot's tools are its own, so there is no list that could verify one. */
function classifyTool(name: string, { actionsByName }: Block, script: Script): Tool {
  if (name.startsWith("@utils.")) return { name, status: "builtin" };
  const noted = (note: string): Tool => ({ name, status: "unverified", note });
  const own = name.slice(name.indexOf(".") + 1);
  if (!name.startsWith("@actions.")) {
    const isBlock = script.blocks.some((block) => block.name === own);
    return noted(isBlock ? "another block of this bot" : "no subagent of this file");
  }
  const action = actionsByName.get(own);
  if (!action) return noted("this block does not define it");
  const defined = `defined on line ${script.locate(action.entry.start).line}`;
  return noted(action.target ? `${defined}; only the org knows whether ${action.target.address} exists` : defined);
}

function readFields(script: Script, { entry }: Block): Field[] {
  const settings = {
    block: { entry, text: entry.key.text },
    label: readSetting(script, entry, "label"),
    model: readSetting(script, entryOf(entry, "model_config"), "model"),
    agent: script.identifier,
  };
  return Object.entries(settings).flatMap(([name, setting]) =>
    setting
      ? [{ name, value: setting.text, path: script.file.path, line: script.locate(setting.entry.start).line }]
      : [],
  );
}
