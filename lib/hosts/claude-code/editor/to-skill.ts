import path from "node:path";
import { isInside } from "@/lib/documents/folders";
import { bodyTextOf, type Definition } from "@/lib/model/agents/agent";
import { refusal } from "@/lib/model/base/errors";
import type { ScanContext } from "@/lib/model/scanning/host";
import type { Skill } from "@/lib/model/scanning/host-skills";
import { readHarness } from "../layout/harness";
import { stemOf } from "../loading/definition";
import { FENCE, readFrontmatter } from "../parsing/frontmatter";
import { slugify, textEntry } from "./frontmatter-edit";
import { disarmCommands } from "./skill-rules";

/** Keys that mean the same in a skill. The others configure a context of its own, which a skill does not have. */
const CARRIED_KEYS = ["origin", "version", "author", "license"];
const KNOWN_KEYS = [...CARRIED_KEYS, "name", "description", "tools"];

/** It never has `allowed-tools`, which grants those tools without asking and limits nothing. */
export function toSkill(agent: Definition, context: ScanContext): Skill {
  if (agent.description.trim() === "") {
    throw refusal(`${agent.path} has no readable description, and a skill needs one. Repair the file first.`);
  }
  const name = slugify(agent.name?.split(":").at(-1) ?? stemOf(agent.path));
  const { entries } = readFrontmatter(agent.excerpt.text);
  const dropped = [...entries.keys()].filter((key) => !KNOWN_KEYS.includes(key));
  const body = disarmCommands(bodyTextOf(agent));
  const head = [
    `name: ${name}`,
    textEntry("description", agent.description.trim(), true),
    ...agent.fields
      .filter((field) => CARRIED_KEYS.includes(field.name))
      .map((field) => textEntry(field.name, field.value, false)),
  ];
  return {
    folder: chooseSkillsFolder(agent, context),
    name,
    text: [FENCE, ...head, FENCE, "", body.text, ""].join("\n"),
    notes: [...(dropped.length > 0 ? [`Not carried into the skill: ${dropped.join(", ")}.`] : []), ...body.notes],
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
