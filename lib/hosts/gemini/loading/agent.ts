import path from "node:path";
import { lineOf, type Node } from "@/lib/documents/tree";
import { findLineStart } from "@/lib/documents/tree-edit";
import { readText } from "@/lib/hosts/kit/fields";
import { describeTools, readMarkdown } from "@/lib/hosts/kit/markdown/read";
import type { Fault, FoundFile, Reading } from "@/lib/hosts/kit/reading";
import type { ScanContext } from "@/lib/model/scanning/host";
import { classifyTool, findFaults, isRemote } from "./faults";
import { hideSecrets } from "./secrets";

/** A file is one agent, unless its frontmatter lists remote ones. */
export function readAgents(found: FoundFile, context: ScanContext): Reading[] {
  const read = readMarkdown(found);
  const newerTools = context.configOf(found.home.root.path).tools;
  const misplaced = findMisplacement(found, context);
  const items = read.list?.items ?? [];
  const isList = items.length > 0 && items.every(({ kind }) => kind === "map");
  const agents = isList ? items.map((item, index) => readItem(read, item, index)) : [read];
  const faults = agents.flatMap(({ fields }) =>
    fields ? findFaults(fields, isList || isRemote(fields), newerTools) : read.faults,
  );

  return agents.map((agent) => {
    const { name, description, excerpt } = agent;
    const tools = describeTools(agent, (tool) => classifyTool(tool, newerTools));
    const names = tools.kind === "listed" ? tools.items.map((tool) => tool.name) : ["*"];
    const hasSecrets = hideSecrets(excerpt.text) !== excerpt.text;
    return {
      ...agent,
      ...(hasSecrets && hideAuth(agent)),
      listingLine: `  <subagent>\n    <name>${name}</name>\n    <description>${description}</description>\n  </subagent>`,
      tools,
      grant: names.includes("*") ? agent.grant : { kind: "only", tools: names },
      faults: misplaced ? [misplaced] : faults,
      ignoredBecause: found.relative.startsWith("_") ? "Gemini CLI passes over names that start with _." : undefined,
    };
  });
}

function readItem(file: Reading, fields: Node, index: number): Reading {
  const name = readText(fields, "name");
  const text = fields.source.text.slice(findLineStart(fields), fields.end);
  return {
    ...file,
    fields,
    name,
    part: name ?? String(index),
    description: readText(fields, "description")?.trim() ?? "",
    excerpt: { path: file.file.path, firstLine: lineOf(fields), text, folded: false },
    body: [],
  };
}

/** An agent's text is shown, stored, and sent out for drafts. A remote agent's credentials must not go with it. */
function hideAuth({ excerpt, fields }: Reading): Pick<Reading, "excerpt" | "fields"> {
  return {
    excerpt: { ...excerpt, text: hideSecrets(excerpt.text) },
    fields: fields && {
      ...fields,
      members: fields.members.map((member) =>
        member.key === "auth" ? { ...member, node: { ...member.node, kind: "scalar", written: "(hidden)" } } : member,
      ),
    },
  };
}

function findMisplacement({ file, folder, relative }: FoundFile, { disk }: ScanContext): Fault | null {
  if (relative.includes("/"))
    return { message: "It lies in a subfolder, and those are not read. Move it up.", severity: "warning" };
  if (!relative.endsWith(".md")) return { message: "Its name does not end in .md, in lower case. Rename it." };
  const isLink = ![file.path, path.join(disk.realPath(folder), relative)].includes(disk.realPath(file.path));
  return isLink ? { message: "It is a link, and links to files are not read. Put a copy in its place." } : null;
}
