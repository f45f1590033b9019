import type { Report } from "@/lib/model/agents/finding";
import { displayPath } from "@/lib/model/base/paths";
import { MAX_REPORTS, quoted } from "@/lib/rules/define";
import { textEntry } from "../editor/frontmatter-edit";
import { rewriteFrontmatter } from "../editor/repair";
import { readsAlike } from "../editor/repair-doubts";
import { SKELETON_MARK } from "../editor/skeleton-mark";
import type { AgentSubject } from "../loading/subject";
import {
  agentRules,
  atLine,
  atOffset,
  entryOf,
  exampleAgent,
  inPlugin,
  replacing,
  reviewer,
  rewriting,
  valueSpanOf,
} from "./checks";

const SOUND = exampleAgent();
const README = "# Agents\n\nOne file for each.\n";
const ARCHIVE_WORDS =
  /^(archived?|archives|attic|backups?|bak|deprecated|disabled|inactive|obsolete|old|retired|trash|unused)$/;

function isArchive(folder: string): boolean {
  return folder
    .toLowerCase()
    .split(/[^a-z]+/)
    .some((word) => ARCHIVE_WORDS.test(word));
}

function commentInDescription(agent: AgentSubject): Report[] {
  const entry = entryOf(agent, "description");
  if (typeof entry?.value !== "string" || /^["'|>]/.test(entry.raw) || entry.value === entry.raw) return [];
  const at = entry.raw.search(/[ \t]#/);
  if (at === -1) return [];
  const whole = textEntry(
    "description",
    entry.raw
      .split("\n")
      .map((line) => line.trim())
      .join(" "),
    false,
  );
  return [
    {
      ...atOffset(agent, valueSpanOf(agent, entry).start + at + 1),
      message: `YAML takes ${quoted(entry.raw.slice(at))} for a comment, so the description ends before it. Put the description in quotes.`,
      // With a space after it, the # may well start a note that is not for the model.
      fix: /\s#(\s|$)/.test(entry.raw) ? undefined : replacing(agent, "Quote the description", entry, whole),
    },
  ];
}

export const fileRules = agentRules("Files", "integrity", [
  {
    id: "duplicate-name",
    severity: "blocking",
    summary: "Two files in one scope have the same name",
    reason:
      "The host knows an agent by its name alone. It keeps one of the two, by the order in which it happens to read them.",
    cure: "Rename or remove one.",
    examples: {
      failing: { "agents/reviewer.md": SOUND, "agents/reviewer-v2.md": SOUND },
      passing: reviewer(SOUND),
    },
    check(agent): Report[] {
      if (!agent.twin) return [];
      const other = displayPath(agent.twin.file.path, agent.context.environment.home);
      const message = `${other} is also named ${quoted(agent.loaded.name ?? "")}. Only one loads, and which one is undefined. Rename or remove one.`;
      return [{ ...atLine(agent, entryOf(agent, "name")?.line ?? 1), message }];
    },
  },
  {
    id: "invalid-manifest",
    severity: "blocking",
    summary: "The plugin's manifest lists something other than .md files",
    reason:
      "The agents key of plugin.json takes files, not folders. The host rejects a plugin that has anything else there.",
    cure: "List each file, or remove the key so that agents/ is read.",
    examples: {
      failing: inPlugin(reviewer(SOUND), '{ "name": "kit", "agents": "./agents/" }'),
      passing: inPlugin(reviewer(SOUND), '{ "name": "kit", "agents": ["./agents/reviewer.md"] }'),
    },
    check(agent): Report[] {
      const off = agent.source.plugin?.off;
      return off?.status === "not-loaded"
        ? [{ ...atLine(agent, 1), message: `This agent does not load. ${off.reason}` }]
        : [];
    },
  },
  {
    id: "unlisted-agent",
    severity: "warning",
    summary: "The plugin's manifest leaves an agent out",
    reason: "An agents list in plugin.json replaces the agents folder, so a file that is added later never loads.",
    cure: "Add the file to the list, or remove the list.",
    examples: {
      failing: inPlugin(reviewer(SOUND), '{ "name": "kit", "agents": [] }'),
      passing: inPlugin(reviewer(SOUND)),
    },
    check(agent): Report[] {
      const message =
        "The agents list in plugin.json leaves this file out, so it does not load. Add it there, or remove the list.";
      return agent.entry.via === "unlisted" && !agent.source.plugin?.off ? [{ ...atLine(agent, 1), message }] : [];
    },
  },
  {
    id: "description-cut",
    severity: "warning",
    summary: "A # cuts the description short",
    reason: "In unquoted YAML, a space and a # start a comment. The model never sees the rest.",
    cure: "Put the description in quotes.",
    examples: {
      failing: reviewer(SOUND.replace("a change.", "changes like #12 for regressions.")),
      passing: reviewer(SOUND.replace("Reviews a change.", '"Reviews changes like #12 for regressions."')),
    },
    check: commentInDescription,
  },
  {
    id: "not-utf-8",
    severity: "warning",
    summary: "Some characters are unreadable as UTF-8",
    reason: "The host reads every file as UTF-8, and the model gets a replacement character for each byte that is not.",
    cure: "Save the file as UTF-8, and retype what was lost.",
    examples: {
      failing: reviewer(exampleAgent("", "Review the caf\uFFFD menu.")),
      passing: reviewer(exampleAgent("", "Review the café menu.")),
    },
    check(agent): Report[] {
      const { text, encoding } = agent.file;
      // In a sound file, only one within a word is damage: the character can also be the subject of a sentence.
      const at =
        encoding === "other" || text.includes("\uFFFD")
          ? text.search(encoding === "other" ? /\uFFFD/ : /(?<=\p{L})\uFFFD/u)
          : -1;
      const cause = encoding === "other" ? "The file is not UTF-8, so the model gets" : "An earlier conversion left";
      const cure = encoding === "other" ? "Save it as UTF-8." : "Retype the word.";
      return at === -1 ? [] : [{ ...atOffset(agent, at), message: `${cause} a replacement character here. ${cure}` }];
    },
  },
  {
    id: "archived-agent",
    severity: "warning",
    summary: "An agent still loads from an archive folder",
    reason: "The host reads every subfolder, hidden ones too, so moving a file into one does not retire it.",
    cure: "Move it out of the agents folder, or rename it to end in .md.disabled.",
    examples: { failing: { "agents/_archive/reviewer.md": SOUND }, passing: { "agents/review/reviewer.md": SOUND } },
    check(agent): Report[] {
      const folder = agent.entry.file.split("/").slice(0, -1).find(isArchive);
      if (folder === undefined || agent.definition.status !== "active") return [];
      const message = `It lies in ${quoted(folder)} but still loads, as every subfolder does. Move it out of the agents folder.`;
      return [{ ...atLine(agent, 1), message }];
    },
  },
  {
    id: "note-as-agent",
    severity: "warning",
    appliesToNotes: true,
    summary: "A README loads as a plugin agent",
    reason:
      "In a plugin, every Markdown file under agents/ becomes an agent with every tool, and takes a line of the listing.",
    cure: "Move it out of the agents folder.",
    examples: {
      failing: inPlugin({ ...reviewer(SOUND), "agents/README.md": README }),
      passing: inPlugin({ ...reviewer(SOUND), "README.md": README }),
    },
    check(agent): Report[] {
      const message = `This note loads as the agent ${quoted(agent.loaded.name ?? "")}, with every tool. Move it out of the agents folder.`;
      return agent.isNote && agent.definition.status === "active" ? [{ ...atLine(agent, 1), message }] : [];
    },
  },
  {
    id: "skeleton-text",
    severity: "warning",
    summary: "Skeleton text was left in place",
    reason: "The new command marks what its author has yet to write. The model reads those lines as instructions.",
    cure: "Replace each marked line, or delete it.",
    examples: { failing: reviewer(exampleAgent("", `${SKELETON_MARK} Say what to return.`)), passing: reviewer(SOUND) },
    check(agent): Report[] {
      if (!agent.file.text.includes(SKELETON_MARK)) return [];
      const message = "This line is still the skeleton's, and the model will read it. Replace it, or delete it.";
      const marks = agent.file.text
        .split("\n")
        .map((line, index) => atLine(agent, index + 1, line.indexOf(SKELETON_MARK) + 1));
      return marks
        .filter(({ column }) => column > 0)
        .slice(0, MAX_REPORTS)
        .map((place) => ({ ...place, message }));
    },
  },
  {
    id: "note",
    severity: "info",
    appliesToNotes: true,
    summary: "A plain note lies among the agents",
    reason: "The host skips it, so it costs nothing. In a plugin it would load as an agent.",
    cure: "Nothing is needed, unless it was meant as an agent.",
    examples: { failing: { ...reviewer(SOUND), "agents/README.md": README }, passing: reviewer(SOUND) },
    check: (agent) =>
      agent.definition.isNote
        ? [{ ...atLine(agent, 1), message: "This is a note, not an agent. The host skips it." }]
        : [],
  },
  {
    id: "repaired-frontmatter",
    severity: "info",
    summary: "The frontmatter loads only because the host repairs it",
    reason: "Other tools reject it, and the repair itself breaks any block scalar that is added later.",
    cure: "Quote the value, and indent with spaces.",
    examples: {
      failing: reviewer(SOUND.replace("Reviews a change.", "Use when: a change is ready")),
      passing: reviewer(SOUND.replace("Reviews a change.", '"Use when: a change is ready"')),
    },
    check(agent): Report[] {
      const { frontmatter, skip } = agent.loaded;
      if (frontmatter.repairedLine === null || frontmatter.intendedEnd !== null || skip) return [];
      return [
        {
          ...atLine(agent, frontmatter.repairedLine),
          message:
            "This is not valid YAML, and loads only on the host's second attempt. Quote the value, and indent with spaces.",
          fix: () => {
            const after = rewriteFrontmatter(agent.file.text, frontmatter);
            const label = "Rewrite the frontmatter as valid YAML";
            return readsAlike(agent.file.text, after) ? rewriting(agent, label, after) : undefined;
          },
        },
      ];
    },
  },
]);
