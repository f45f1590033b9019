import type { Example, Report } from "@/lib/model/agents/finding";
import { memoize } from "@/lib/model/base/collections";
import { positionAt } from "@/lib/model/base/text";
import { MAX_REPORTS, quoted, type RuleSpec, type RuleText } from "./define";
import { deferExample, joinExamples } from "./example";
import { createMentionFinder, type Mention } from "./mentions";
import type { PathSpelling, PlacedBody } from "./placed-body";
import { locateLink, locatePath } from "./places";

/** What a host says of itself to get the rules on references. */
export interface ReferenceHost<Subject> extends PathSpelling {
  /** Undefined for a subject that has no Markdown body. */
  place(subject: Subject): PlacedBody | undefined;
  /** For the examples: the harness's folder in them, how a body writes that folder, and an agent's file. */
  example: { folder: string; written: string; extension?: string; agent(body: string, name: string): string };
  /** Only a host that can look names up gets the rule on them. */
  skills?: NameLookUp<Subject>;
  agents?: NameLookUp<Subject>;
}

interface NameLookUp<Subject> {
  /** Null where it cannot be told. */
  exists(subject: Subject, name: string): boolean | null;
  /** The names that the frontmatter lists, with their offsets in the file. */
  listed(subject: Subject): { name: string; start: number }[];
}

const SKILL = "---\nname: style-guide\ndescription: The house style.\n---\n\nShort words.\n";

/** The rules on links, paths, skills and agents that a body names. */
export function createReferenceRules<Subject extends object>(host: ReferenceHost<Subject>): RuleSpec<Subject>[] {
  const { example, skills, agents } = host;
  const place = memoize(host.place);
  const findMentions = createMentionFinder(host);
  const agentFile = (body: string, name: string): Example =>
    deferExample(`${example.folder}agents/${name}${example.extension ?? ".md"}`, () => example.agent(body, name));
  const projectFile = (body: string): Example =>
    deferExample(`${host.projectFolder}/agents/reviewer.md`, () => example.agent(body, "reviewer"));
  const skillFile = { [`${example.folder}skills/style-guide/SKILL.md`]: SKILL };

  function showing(body: string, cure: Example): RuleText["examples"] {
    return { failing: agentFile(body, "reviewer"), passing: joinExamples(agentFile(body, "reviewer"), cure) };
  }

  /** The names that do not exist: those in the frontmatter, and those in the body. */
  function findMissing(
    kind: "skills" | "agents",
    names: NameLookUp<Subject>,
    subject: Subject,
    { file, body }: PlacedBody,
  ): [Mention[], Mention[]] {
    const isMissing = (name: string): boolean => names.exists(subject, name) === false;
    const listed = names.listed(subject).filter(({ name }) => isMissing(name));
    return [
      listed.slice(0, MAX_REPORTS).map(({ name, start }) => ({ target: name, ...positionAt(file.text, start) })),
      findMentions(body, kind, isMissing),
    ];
  }

  function rule(
    text: Omit<RuleText, "severity">,
    check: (agent: PlacedBody, subject: Subject) => Omit<Report, "path">[],
  ): RuleSpec<Subject> {
    return {
      severity: "warning",
      topic: "reference",
      ...text,
      check(subject): Report[] {
        const agent = place(subject);
        return agent ? check(agent, subject).map((report) => ({ path: agent.file.path, ...report })) : [];
      },
    };
  }

  const brokenLink = rule(
    {
      id: "broken-link",
      summary: "A Markdown link leads nowhere",
      reason:
        "The agent is sent to read a file that is not there, and goes on without it. Links in code and in templates are not checked.",
      cure: "Correct the link, or restore the file.",
      examples: showing("Follow the [style guide](../skills/style-guide/SKILL.md).", skillFile),
    },
    (agent) =>
      report(
        findMentions(agent.body, "links", (target) => isNowhere(locateLink(target, agent, host), agent)),
        (link) => `The link to ${link} leads nowhere. Correct it, or restore the file.`,
      ),
  );
  const missingPath = rule(
    {
      id: "missing-path",
      summary: "A path into the harness or the home does not exist",
      reason:
        "The agent counts on a file that has moved or gone. Placeholders, examples, notes on where the text came from, optional files, files that it or an installer creates, and files of the project that it works on are not checked.",
      cure: "Correct the path, or restore the file.",
      examples: showing(`Read \`${example.written}/skills/style-guide/SKILL.md\` first.`, skillFile),
    },
    (agent) =>
      report(
        findMentions(agent.body, "paths", (target) => isNowhere(locatePath(target, agent, host), agent)),
        (file) => `${file} does not exist. Correct the path, or restore the file.`,
      ),
  );
  const variable = `\${${host.harnessVariable}}`;
  const unfilledVariable =
    host.harnessVariable !== undefined &&
    rule(
      {
        id: "plugin-variable",
        summary: `A path starts with ${variable} outside a plugin`,
        reason: "Only a plugin's agents have the variable filled in. Elsewhere it stays as written, and leads nowhere.",
        cure: "Write the real path.",
        examples: {
          failing: projectFile(`Read \`${variable}/style.md\`.`),
          passing: projectFile("Read `docs/style.md`."),
        },
      },
      ({ body, leavesVariable }) =>
        report(
          leavesVariable ? findMentions(body, "paths", (target) => target.startsWith(variable)).slice(0, 1) : [],
          (file) => `${file} stays as written, since this agent is in no plugin. Write the real path.`,
        ),
    );
  const missingSkill =
    skills &&
    rule(
      {
        id: "missing-skill",
        summary: "A skill that the agent names does not exist",
        reason: "The agent loads all the same, and works without what the skill would have told it.",
        cure: "Install the skill, or remove its name.",
        examples: showing("Apply the `style-guide` skill.", skillFile),
      },
      (agent, subject) => {
        const [preloaded, named] = findMissing("skills", skills, subject, agent);
        const isNew = ({ target }: Mention): boolean => preloaded.every((each) => each.target !== target);
        return [
          ...report(
            preloaded,
            (name) =>
              `There is no skill ${name} to preload, so the agent starts without it. Install it, or remove the name.`,
          ),
          ...report(
            named.filter(isNew),
            (name) => `The body names the skill ${name}, which was not found. Install it, or update the text.`,
          ),
        ];
      },
    );
  const missingDelegate =
    agents &&
    rule(
      {
        id: "missing-delegate",
        summary: "An agent that this one names does not exist",
        reason: "Work that is handed to it is refused, or is left undone in the belief that it is covered.",
        cure: "Add the agent, or update the name.",
        examples: showing("Leave the tests to the `tester` agent.", agentFile("Run the tests.", "tester")),
      },
      (agent, subject) =>
        report(
          findMissing("agents", agents, subject, agent).flat(),
          (name) => `It names the agent ${name}, which was not found. Add that agent, or update the name.`,
        ),
    );
  return [brokenLink, missingPath, unfilledVariable || [], missingSkill ?? [], missingDelegate ?? []].flat();
}

function isNowhere(places: readonly string[], { context }: PlacedBody): boolean {
  return places.length > 0 && places.every((place) => context.disk.kindOf(place) === null);
}

function report(mentions: readonly Mention[], describe: (quotedTarget: string) => string): Omit<Report, "path">[] {
  return mentions
    .slice(0, MAX_REPORTS)
    .map(({ target, line, column }) => ({ line, column, message: describe(quoted(target)) }));
}
