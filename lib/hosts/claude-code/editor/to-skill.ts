import path from "node:path";
import { isInside } from "@/lib/documents/folders";
import { bodyTextOf, type Definition } from "@/lib/model/agents/agent";
import { refusal } from "@/lib/model/base/errors";
import type { ScanContext } from "@/lib/model/scanning/host";
import { readHarness } from "../layout/harness";
import { stemOf } from "../loading/definition";
import { FENCE, readFrontmatter } from "../parsing/frontmatter";
import { namesIn } from "../parsing/tools";
import { slugify, textEntry } from "./frontmatter-edit";

/** Keys that mean the same in a skill. The others configure a context of its own, which a skill does not have. */
const CARRIED_KEYS = ["origin", "version", "author", "license"];

export function toSkill(
  agent: Definition,
  context: ScanContext,
): { folder: string | null; name: string; text: string } {
  if (agent.description.trim() === "") {
    throw refusal(`${agent.path} has no readable description, and a skill needs one. Repair the file first.`);
  }
  const name = slugify(agent.name?.split(":").at(-1) ?? stemOf(agent.path));
  const { entries } = readFrontmatter(agent.excerpt.text);
  const denied = namesIn(entries.get("disallowedTools")?.value);
  const tools =
    agent.tools.kind === "listed"
      ? agent.tools.items.map((tool) => tool.name).filter((tool) => !denied.includes(tool))
      : [];
  const head = [
    `name: ${name}`,
    textEntry("description", agent.description.trim(), true),
    ...(tools.length > 0 ? [textEntry("allowed-tools", tools.join(", "), false)] : []),
    ...agent.fields
      .filter((field) => CARRIED_KEYS.includes(field.name))
      .map((field) => textEntry(field.name, field.value, false)),
  ];
  return {
    folder: chooseSkillsFolder(agent, context),
    name,
    text: [FENCE, ...head, FENCE, "", bodyTextOf(agent), ""].join("\n"),
  };
}

function chooseSkillsFolder(agent: Definition, context: ScanContext): string | null {
  if (context.target.kind === "plain" || context.target.kind === "file") return null;
  if (!agent.editable) return path.join(context.target.userRoot, "skills");
  const source = readHarness(context).sources.find(
    ({ harness, files }) => isInside(agent.path, harness) && files.some((file) => file.path === agent.path),
  );
  return path.join(source?.harness ?? agent.root, "skills");
}
