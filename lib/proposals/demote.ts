import path from "node:path";
import { splitExamples } from "@/lib/analysis/description";
import { labelOf } from "@/lib/model/agents/agent";
import { refusal } from "@/lib/model/base/errors";
import { displayPath } from "@/lib/model/base/paths";
import type { Removal } from "@/lib/model/scanning/host";
import { chooseFolder } from "./destination";
import { offerText, type Proposal, type ProposalInput } from "./proposal";
import { proposeRemoval } from "./removal";

const SKILL_NAME = /^[a-z0-9]+(?:-[a-z0-9]+)*$/;
const LONGEST_NAME = 64;

export function proposeDemotion(input: ProposalInput, proposal: Proposal): void {
  const { agent, context } = input;
  const skill = input.editorOf(agent.host).toSkill?.(agent, context);
  if (!skill) throw refusal(`The host of ${labelOf(agent)} has no skills. Choose another verdict.`);

  const name = offerText(input, proposal, { id: "skill-name", label: "Name of the skill", hint: null }, skill.name);
  const example = displayPath(path.join(context.target.userRoot, "skills"), context.environment.home);
  const option = { id: "folder", label: "Folder for skills", hint: `Such as ${example}` };
  const folder = chooseFolder(input, proposal, option, skill.folder);
  if (name.length > LONGEST_NAME || !SKILL_NAME.test(name)) {
    throw refusal(
      `A skill's name is lower-case letters, digits and hyphens, ${LONGEST_NAME} at most. Change the name.`,
    );
  }

  const file = path.join(folder, name, "SKILL.md");
  const text = name === skill.name ? skill.text : skill.text.replace(/^name:.*$/m, `name: ${JSON.stringify(name)}`);
  proposal.edits.push({ kind: "create", path: file, text });
  proposal.newFiles.set(file, "skill");
  proposeRemoval(input, proposal, agent.editable ? [cutDown(input, name)] : []);
}

/** Whatever launches the agent by name goes on working, and the text lives in one place. */
function cutDown(input: ProposalInput, skill: string): Removal {
  const { agent, context } = input;
  const editor = input.editorOf(agent.host);
  const pointer = `Load the \`${skill}\` skill and follow it.`;
  const body = agent.body.flatMap((passage, index) =>
    editor.replacePassage(agent, passage, index === 0 ? pointer : "", context),
  );
  const [opening = ""] = splitExamples(agent.description).slim.split(/(?<=[.!?])\s+(?=\p{Lu})|(?<=。)|\n/u);
  const description = opening && opening !== agent.description ? editor.setDescription(agent, opening, context) : [];
  const { skillTool } = editor;
  const lacksSkills = skillTool && agent.grant.kind === "only" && !agent.grant.tools.includes(skillTool);
  return {
    id: "cut-down",
    label: "Cut it down to a pointer to the skill",
    notes: ["It stays in the listing, with the first sentence of its description."],
    edits: [...description, ...(lacksSkills ? editor.addTools(agent, [skillTool], context) : []), ...body],
  };
}
