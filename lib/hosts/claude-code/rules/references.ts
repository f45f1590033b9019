import type { Report } from "@/lib/model/agents/finding";
import { MAX_REPORTS, quoted } from "@/lib/rules/define";
import type { AgentSubject } from "../loading/subject";
import { nameSpansOf } from "../parsing/tool-spans";
import { currentNameOf } from "../parsing/tools";
import { agentRules, atLine, atOffset, entryOf, exampleAgent, reviewer } from "./checks";
import { type Mentions, mentionsIn } from "./mentions";
import { placesOfLink, placesOfPath } from "./places";

function brokenMentions(
  agent: AgentSubject,
  kind: keyof Mentions,
  isBroken: (target: string) => boolean,
  describe: (target: string) => string,
): Report[] {
  const [body] = agent.definition.body;
  return (body ? mentionsIn(body)[kind] : [])
    .filter(({ target }) => isBroken(target))
    .slice(0, MAX_REPORTS)
    .map(({ target, line, column }) => ({ ...atLine(agent, line, column), message: describe(target) }));
}

function isNowhere(places: readonly string[], { context }: AgentSubject): boolean {
  return places.length > 0 && places.every((place) => context.disk.kindOf(place) === null);
}

function missingSkills(agent: AgentSubject): Report[] {
  const isMissing = (name: string): boolean => agent.surroundings.hasSkill(name) === false;
  const preloaded = nameSpansOf(agent.file.text, entryOf(agent, "skills")).filter(({ name }) => isMissing(name));
  return [
    ...preloaded.slice(0, MAX_REPORTS).map(({ name, start }) => ({
      ...atOffset(agent, start),
      message: `There is no skill ${quoted(name)} to preload, so the agent starts without it. Install it, or remove the name.`,
    })),
    ...brokenMentions(
      agent,
      "skills",
      (name) => isMissing(name) && !preloaded.some((each) => each.name === name),
      (name) => `The body names the skill ${quoted(name)}, which was not found. Install it, or update the text.`,
    ),
  ];
}

function missingDelegates(agent: AgentSubject): Report[] {
  const isMissing = (name: string): boolean => agent.surroundings.hasAgent(name) === false;
  const describe = (name: string): string =>
    `It names the agent ${quoted(name)}, which was not found. Add that agent, or update the name.`;
  const listed = nameSpansOf(agent.file.text, entryOf(agent, "tools"))
    .filter(({ name }) => name.endsWith(")") && currentNameOf(name) === "Agent")
    .flatMap(({ name, start }) =>
      [...name.matchAll(/(?<=[(, ])[\w:-]+(?=[,) ])/g)].map((match) => ({
        name: match[0],
        start: start + match.index,
      })),
    )
    .filter(({ name }) => isMissing(name));
  return [
    ...listed.slice(0, MAX_REPORTS).map(({ name, start }) => ({ ...atOffset(agent, start), message: describe(name) })),
    ...brokenMentions(agent, "agents", isMissing, describe),
  ];
}

const SKILL = {
  "skills/style-guide/SKILL.md": "---\nname: style-guide\ndescription: The house style.\n---\n\nShort words.\n",
};
const linking = reviewer(exampleAgent("", "Follow the [style guide](../skills/style-guide/SKILL.md)."));
const reading = reviewer(exampleAgent("", "Read `~/.claude/skills/style-guide/SKILL.md` first."));
const preloading = reviewer(exampleAgent("skills: [style-guide]"));
const delegating = reviewer(exampleAgent("", "Leave the tests to the `tester` agent."));

export const referenceRules = agentRules("References", "reference", [
  {
    id: "broken-link",
    severity: "warning",
    summary: "A Markdown link leads nowhere",
    reason:
      "The agent is sent to read a file that is not there, and goes on without it. Links in code and in templates are not checked.",
    cure: "Correct the link, or restore the file.",
    examples: { failing: linking, passing: { ...linking, ...SKILL } },
    check: (agent) =>
      brokenMentions(
        agent,
        "links",
        (link) => isNowhere(placesOfLink(link, agent), agent),
        (link) => `The link to ${quoted(link)} leads nowhere. Correct it, or restore the file.`,
      ),
  },
  {
    id: "missing-path",
    severity: "warning",
    summary: "A path into the harness or the home does not exist",
    reason:
      "The agent counts on a file that has moved or gone. Placeholders, examples, files that it creates and files of the project that it works on are not checked.",
    cure: "Correct the path, or restore the file.",
    examples: { failing: reading, passing: { ...reading, ...SKILL } },
    check: (agent) =>
      brokenMentions(
        agent,
        "paths",
        (file) => isNowhere(placesOfPath(file, agent), agent),
        (file) => `${quoted(file)} does not exist. Correct the path, or restore the file.`,
      ),
  },
  {
    id: "missing-skill",
    severity: "warning",
    summary: "A skill that the agent names does not exist",
    reason: "The agent loads all the same, and works without what the skill would have told it.",
    cure: "Install the skill, or remove its name.",
    examples: { failing: preloading, passing: { ...preloading, ...SKILL } },
    check: missingSkills,
  },
  {
    id: "missing-delegate",
    severity: "warning",
    summary: "An agent that this one names does not exist",
    reason: "Work that is handed to it is refused, or is left undone in the belief that it is covered.",
    cure: "Add the agent, or update the name.",
    examples: {
      failing: delegating,
      passing: { ...delegating, "agents/tester.md": exampleAgent("", "Run the tests.", "tester") },
    },
    check: missingDelegates,
  },
]);
