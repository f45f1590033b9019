import path from "node:path";
import { findDifference } from "@/lib/documents/difference";
import { listLimitFields } from "@/lib/hosts/limits";
import type { Definition } from "@/lib/model/agents/agent";
import { unique } from "@/lib/model/base/collections";
import { refusal, StocktakeError } from "@/lib/model/base/errors";
import { offsetOfLine, type Passage } from "@/lib/model/base/text";
import type { Edit } from "@/lib/model/changes/edit";
import type { Editor, ScanContext } from "@/lib/model/scanning/host";
import { FIELDS_IGNORED_IN_PLUGINS } from "../catalog/catalog";
import { stemOf } from "../loading/definition";
import { discover } from "../loading/discover";
import { type Frontmatter, readFrontmatter } from "../parsing/frontmatter";
import { additionFor } from "../parsing/tool-spans";
import { currentNameOf, namesIn } from "../parsing/tools";
import { detach } from "./detach";
import { inPlaceOf, slugify, textEntry, withEntry } from "./frontmatter-edit";
import { denyEdits, removals } from "./removals";
import { repairAgent } from "./repair";
import { skillRules } from "./skill-rules";
import { toSkill } from "./to-skill";

/** The host ignores these in a plugin. */
const LIMITS = [
  "hooks",
  "mcpServers",
  ...["plan", "dontAsk", "acceptEdits", "auto", "bypassPermissions"].map((mode) => `permissionMode: ${mode}`),
];

export const editor: Editor = {
  removals,
  setDescription,
  replacePassage,
  appendToBody,
  addTools,
  listLimits: (agent) => (agent.plugin === null ? listLimitFields(agent, LIMITS) : []),
  fork,
  detach,
  toSkill,
  skillRules,
  skillTool: "Skill",
};

function setDescription(agent: Definition, description: string, context: ScanContext): Edit[] {
  const wanted = description.replaceAll("\r\n", "\n");
  if (wanted.trim() === "") throw refuseEdit(agent, "An agent does not load without a description. Write one.");
  if (agent.plugin === null && wanted.includes("\\n")) {
    throw refuseEdit(
      agent,
      "Claude Code turns \\n in a description into a line break, however it is quoted. Reword that part.",
    );
  }
  const text = readAgentText(agent, context);
  const frontmatter = requireSoundFrontmatter(agent, text);
  const lines = textEntry("description", wanted, frontmatter.repairedLine === null);
  const after = withEntry(text, frontmatter, "description", lines);
  const { entries, repairedLine } = readFrontmatter(after);
  const staysValid = repairedLine === null || frontmatter.repairedLine !== null;
  if (entries.get("description")?.value !== wanted || entries.size < frontmatter.entries.size || !staysValid) {
    throw refuseEdit(
      agent,
      "Its description cannot be changed without touching the keys around it. Edit it in the file itself.",
    );
  }
  // The whole entry, so that a second edit of the description collides with this one and does not mix with it.
  const entry = frontmatter.entries.get("description");
  return [
    entry
      ? { kind: "replace", path: agent.path, start: entry.start, end: entry.end, text: inPlaceOf(text, entry, lines) }
      : findDifference(agent.path, text, after),
  ];
}

function replacePassage(agent: Definition, passage: Passage, replacement: string, context: ScanContext): Edit[] {
  if (passage.text === "") return appendToBody(agent, replacement, context);
  const text = readAgentText(agent, context);
  const start = text.indexOf(passage.text, offsetOfLine(text, passage.firstLine));
  if (start === -1) throw new StocktakeError("stale", `${agent.path} has changed since it was scanned. Scan again.`);
  const after = text.slice(0, start) + replacement + text.slice(start + passage.text.length);
  return [findDifference(agent.path, text, after)];
}

function appendToBody(agent: Definition, addition: string, context: ScanContext): Edit[] {
  const text = readAgentText(agent, context);
  const lastBreak = text.indexOf("\n", text.trimEnd().length);
  const end = lastBreak === -1 ? text.length : lastBreak;
  return [
    { kind: "replace", path: agent.path, start: end, end, text: `\n\n${addition.replace(/^\n+/, "").trimEnd()}` },
  ];
}

function addTools(agent: Definition, tools: string[], context: ScanContext): Edit[] {
  const text = readAgentText(agent, context);
  const { entries } = requireSoundFrontmatter(agent, text);
  const entry = entries.get("tools");
  const held = namesIn(entry?.value);
  const denied = namesIn(entries.get("disallowedTools")?.value).map(currentNameOf);
  const added = unique(tools).filter((tool) => !held.includes(tool) && !denied.includes(tool));
  if (!entry || held.includes("*") || added.length === 0) return [];
  if (agent.tools.kind === "unparsable")
    throw refuseEdit(agent, "Its tools cannot be read as a list. Mend them first.");

  const wanted = [...held, ...added];
  const addition = additionFor(text, entry, added);
  if (addition) {
    const after = readFrontmatter(text.slice(0, addition.at) + addition.text + text.slice(addition.at));
    const isRight = namesIn(after.entries.get("tools")?.value).join() === wanted.join();
    if (isRight)
      return [{ kind: "replace", path: agent.path, start: addition.at, end: addition.at, text: addition.text }];
  }
  return [
    {
      kind: "replace",
      path: agent.path,
      start: entry.start,
      end: entry.end,
      text: inPlaceOf(text, entry, textEntry("tools", wanted.join(", "), false)),
    },
  ];
}

function fork(agent: Definition, text: string, context: ScanContext): Edit[] {
  const folder = path.join(context.target.userRoot, "agents");
  const name = freeName(agent, folder, context);
  const repaired = repairAgent(text, name, false);
  if (repaired === null)
    throw refuseEdit(agent, "A copy of it would not load as your own agent. Mend its frontmatter first.");

  let copy = withEntry(repaired, readFrontmatter(repaired), "name", `name: ${name}`);
  if (agent.plugin !== null) copy = outOfPlugin(copy);
  return [{ kind: "create", path: path.join(folder, `${name}.md`), text: copy }, ...denyEdits(agent, context)];
}

/** The deny rule goes by name, so the copy needs one that no other agent has, the original included. */
function freeName(agent: Definition, folder: string, context: ScanContext): string {
  const taken = new Set(discover(context).definitions.map((each) => each.name));
  const base = slugify(agent.name?.split(":").at(-1) ?? stemOf(agent.path));
  const isFree = (name: string): boolean =>
    !taken.has(name) && context.disk.kindOf(path.join(folder, `${name}.md`)) === null;
  let name = isFree(base) ? base : slugify(`${agent.plugin ?? "my"}-${base}`);
  for (let count = 2; !isFree(name); count++) name = `${base}-${count}`;
  return name;
}

const WHY_OFF = "Ignored in the plugin. It would take effect in this copy, so it is off:";

/** Keys that the host ignored in the plugin would start to work in the copy, which must not gain powers unasked. */
function outOfPlugin(text: string): string {
  return FIELDS_IGNORED_IN_PLUGINS.reduce((current, key) => {
    const frontmatter = readFrontmatter(current);
    const entry = frontmatter.entries.get(key);
    return entry
      ? withEntry(
          current,
          frontmatter,
          key,
          `${WHY_OFF}\n${current.slice(entry.start, entry.end)}`.replace(/^/gm, "# "),
        )
      : current;
  }, text);
}

function readAgentText(agent: Definition, { disk }: ScanContext): string {
  const file = disk.read(agent.path);
  if (!file.ok) throw refuseEdit(agent, file.message);
  return file.text;
}

function requireSoundFrontmatter(agent: Definition, text: string): Frontmatter {
  const frontmatter = readFrontmatter(text);
  const isBroken =
    frontmatter.error !== null || frontmatter.intendedEnd !== null || (!frontmatter.span && agent.plugin === null);
  if (isBroken) throw refuseEdit(agent, "Its frontmatter is broken. Repair that first.");
  return frontmatter;
}

function refuseEdit(agent: Definition, message: string): StocktakeError {
  return refusal(`${agent.path}: ${message}`);
}
