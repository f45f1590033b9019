import type { Definition } from "@/lib/model/agents/agent";
import { displayPath } from "@/lib/model/base/paths";
import { clip, positionAt } from "@/lib/model/base/text";
import type { Hazard } from "@/lib/model/changes/hazard";
import type { ScanContext } from "@/lib/model/scanning/host";
import type { MovedText, SkillRules } from "@/lib/model/scanning/host-skills";
import { frontmatterOf } from "../layout/companions";
import { foldersInForce, readHarness } from "../layout/harness";
import { readFrontmatter, stringAt } from "../parsing/frontmatter";
import { namesIn } from "../parsing/tools";
import { BUNDLED } from "../resident/budget";
import { findSkillFiles, type SkillFile } from "../resident/skill-files";
import { withEntry } from "./frontmatter-edit";

/** The `!` before a code span, or after the opening of a fence. */
const RUNS_AT_LOAD = /!(?=`[^`]+`)|(?<=```)!/g;
const ARGUMENT = /\$(?:ARGUMENTS|\d+)/;
const MOST_LINES = 5;

export const skillRules: SkillRules = {
  findClash,
  listHazards,
  findGrant,
  unlist: (text) =>
    withEntry(text, readFrontmatter(text), "disable-model-invocation", "disable-model-invocation: true"),
};

/** An agent's body is plain text, and a skill's is a template. A space keeps an example from being run. */
export function disarmCommands(body: string): MovedText {
  const text = body.replace(RUNS_AT_LOAD, (_, at: number) => (body.endsWith("```", at) ? " !" : "! "));
  const note = "Claude Code runs !`command` when a skill loads, so a space now parts each such ! from its backtick.";
  return { text, notes: text === body ? [] : [note] };
}

function listHazards(text: string): Hazard[] {
  const { bodyStart } = readFrontmatter(text);
  const describe = (pattern: RegExp, effect: string): Hazard[] => {
    const offsets = [...text.slice(bodyStart).matchAll(new RegExp(pattern, "g"))].map(({ index }) => bodyStart + index);
    if (offsets.length === 0) return [];
    const shown = offsets
      .slice(0, MOST_LINES)
      .map((at) => `line ${positionAt(text, at).line} (${clip(text.slice(at, at + 24).split("\n")[0] ?? "", 20)})`);
    const more = offsets.length > MOST_LINES ? ` and ${offsets.length - MOST_LINES} more` : "";
    return [`In the skill, ${shown.join(", ")}${more} ${effect}`];
  };
  const grant = findGrant(text);
  return [
    ...(grant ? [`allowed-tools limits nothing: it lets the skill use ${grant.tools} without asking you.`] : []),
    ...describe(RUNS_AT_LOAD, "would be run as a shell command each time that it loads."),
    // No one rewriting suits a price, a shell script and an awk program alike.
    // biome-ignore lint/suspicious/noTemplateCurlyInString: the shell's syntax
    ...describe(ARGUMENT, "would be replaced by the skill's arguments. Reword it: ${2} in a shell, 2 USD for a price."),
  ];
}

function findGrant(text: string): ReturnType<SkillRules["findGrant"]> {
  const entry = readFrontmatter(text).entries.get("allowed-tools");
  const tools = namesIn(entry?.value).join(", ");
  if (!entry || tools === "") return null;
  return { tools, textWithout: text.slice(0, entry.start) + text.slice(entry.end).replace(/^\n/, "") };
}

function findClash(agent: Definition, name: string, context: ScanContext): string | null {
  const { disk, environment } = context;
  const harness = readHarness(context);
  // A skill that stays in its plugin has that plugin's prefix.
  const plugin = agent.editable ? agent.plugin : null;
  const answersToName = (file: SkillFile): boolean => {
    if (file.name === name) return true;
    const read = file.kind === "skill" ? disk.read(file.path) : null;
    return read?.ok === true && stringAt(frontmatterOf(read), "name") === name;
  };
  const rival = findSkillFiles(foldersInForce(harness, context), harness.plugins, disk).find(
    (file) => (file.plugin?.name ?? null) === plugin && answersToName(file),
  );
  if (rival) {
    return `The ${rival.kind} ${displayPath(rival.path, environment.home)} is already called ${name}, and one would hide the other.`;
  }
  return plugin === null && BUNDLED.includes(name) ? `A skill called ${name} would replace Claude Code's own.` : null;
}
