import path from "node:path";
import { splitExamples } from "@/lib/analysis/description";
import { type Agent, describeGrant, labelOf } from "@/lib/model/agents/agent";
import { refusal } from "@/lib/model/base/errors";
import { displayPath } from "@/lib/model/base/paths";
import { clip } from "@/lib/model/base/text";
import type { Edit } from "@/lib/model/changes/edit";
import type { Removal } from "@/lib/model/scanning/host";
import { chooseFolder } from "./destination";
import { assertMovable, detachText } from "./moved-text";
import { describeOwnLimits } from "./powers";
import { leaveOut, offerText, offerToggle, type Proposal, type ProposalInput, tryAdding } from "./proposal";
import { proposeRemoval } from "./removal";

const SKILL_NAME = /^[a-z0-9]+(?:-[a-z0-9]+)*$/;
const LONGEST_NAME = 64;
const CUT_DOWN = "cut-down";
const UNLISTED = {
  id: "unlisted",
  label: "Keep the skill out of the list (disable-model-invocation)",
  hint: "Only this really saves, since a listed skill's description is sent in every session too. The cost: the model no longer knows of it, and it runs only when you type its name after a slash.",
};

export function proposeDemotion(input: ProposalInput, proposal: Proposal): void {
  const { agent, context } = input;
  const { toSkill, skillRules } = input.editorOf(agent.host);
  if (!toSkill) throw refusal(`The host of ${labelOf(agent)} has no skills. Choose another verdict.`);
  assertMovable(input, agent);
  const skill = toSkill(agent, context);

  const name = chooseName(input, proposal, skill.name);
  const example = displayPath(path.join(context.target.userRoot, "skills"), context.environment.home);
  const option = { id: "folder", label: "Folder for skills", hint: `Such as ${example}` };
  const folder = chooseFolder(input, proposal, option, skill.folder);

  let text = name === skill.name ? skill.text : skill.text.replace(/^name:.*$/m, `name: ${JSON.stringify(name)}`);
  text = detachText(input, proposal, agent, text);
  proposal.notes.push(...describeLostLimits(agent), ...(skill.notes ?? []));

  const wantsUnlisted = skillRules && offerToggle(input, proposal, UNLISTED, false);
  const way = proposeRemoval(input, proposal, { others: agent.editable ? [cutDown(input, name)] : [] });
  const limits = way === CUT_DOWN ? null : describeOwnLimits(input, agent);
  if (limits) proposal.hazards.push(`These settings of ${labelOf(agent)} do not go into the skill: ${limits}.`);
  const isUnlisted = wantsUnlisted && way !== CUT_DOWN;
  if (isUnlisted) text = skillRules.unlist(text);
  else if (wantsUnlisted) leaveOut(proposal, UNLISTED.id, null, "The cut-down agent could not load such a skill.");

  const file = path.join(folder, name, "SKILL.md");
  proposal.edits.unshift({ kind: "create", path: file, text });
  proposal.newFiles.set(file, "skill");
  proposal.skill = { path: file, name, description: isUnlisted ? null : agent.description };
}

/** The usual name is one that nothing else has. */
function chooseName(input: ProposalInput, proposal: Proposal, own: string): string {
  const clash = findClash(input, own);
  let free = own;
  for (let count = 1; findClash(input, free) !== null; count++)
    free = `${own.slice(0, LONGEST_NAME - 10).replace(/-$/, "")}-skill${count > 1 ? `-${count}` : ""}`;

  const name = offerText(input, proposal, { id: "skill-name", label: "Name of the skill", hint: clash }, free);
  if (name.length > LONGEST_NAME || !SKILL_NAME.test(name)) {
    throw refusal(
      `A skill's name is lower-case letters, digits and hyphens, ${LONGEST_NAME} at most. Change the name.`,
    );
  }
  const taken = findClash(input, name);
  if (taken !== null) throw refusal(`${taken} Choose another name.`);
  return name;
}

function findClash({ agent, scan, context, editorOf }: ProposalInput, name: string): string | null {
  const { skillRules } = editorOf(agent.host);
  if (skillRules) return skillRules.findClash(agent, name, context);
  const rival = scan.companions.find((each) => each.host === agent.host && each.kind === "skill" && each.name === name);
  return rival ? `The skill ${displayPath(rival.path, context.environment.home)} is already called ${name}.` : null;
}

function describeLostLimits({ grant }: Agent): string[] {
  if (grant.kind === "all" && grant.except.length === 0) return [];
  return [
    `The agent was limited to ${clip(describeGrant(grant), 200)}. That limit is lost: a skill works with the tools of whoever loads it.`,
  ];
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
  const description: Edit[] = [];
  // A description that cannot be edited stays whole, and must not stand in the way of the other removals.
  if (opening && opening !== agent.description)
    tryAdding(description, () => editor.setDescription(agent, opening, context));
  const { skillTool } = editor;
  const lacksSkills = skillTool && agent.grant.kind === "only" && !agent.grant.tools.includes(skillTool);
  return {
    id: CUT_DOWN,
    label: "Cut it down to a pointer to the skill",
    notes: [
      `It stays in the listing, with ${description.length > 0 ? "the first sentence of " : ""}its description, and the skill is listed as well. That usually costs more than today.`,
    ],
    edits: [...description, ...(lacksSkills ? editor.addTools(agent, [skillTool], context) : []), ...body],
  };
}
