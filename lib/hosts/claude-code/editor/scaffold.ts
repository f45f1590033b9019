import { printYaml } from "@/lib/documents/yaml-print";
import type { NewAgentRequest } from "@/lib/model/agents/scaffold";
import { clip } from "@/lib/model/base/text";
import { LIMITS } from "@/lib/model/scanning/limits";
import { loadAgent } from "../loading/loader";
import { FENCE, stringAt } from "../parsing/frontmatter";
import { SKELETON_MARK } from "./skeleton-mark";

/** A file name has room for 255 bytes, and the write goes through a temporary one that is longer still. */
const NAME_LENGTH = 200;
/** What YAML forbids, folds or lets an editor hide. JSON's escapes cover the rest. */
const INVISIBLE = /[\u007f-\u009f\u2028\u2029\u202a-\u202e\u2066-\u2069\ufeff\ufffe\uffff]/g;

const SKELETON = [
  ["When to use", "Name the requests that belong to this agent."],
  ["When not to use", "Name the nearby requests that belong elsewhere, and say where."],
  ["How to work", "Give the goal and the facts that it cannot find out by itself."],
  ["What to return", "Describe the answer that the caller needs."],
];

/** The one renderer of a new agent's file. */
export function renderAgent(request: NewAgentRequest): string {
  const { name, description, tools, model, instance } = tidied(request);
  const optional = Object.entries({ tools: tools.join(", "), model }).filter(([, value]) => value !== "");
  const fields = [...Object.entries({ name, description }), ...optional];
  const blocks = [
    [FENCE, ...fields.map(([key, value]) => `${key}: ${scalar(value)}`), FENCE].join("\n"),
    ...(instance === "" ? [] : [`Default instance: ${instance}`]),
    ...SKELETON.map(([heading, prompt]) => `## ${heading}\n\n${SKELETON_MARK} ${prompt}`),
  ];
  return `${blocks.join("\n\n")}\n`;
}

export function nameRefusal(name: string): string | null {
  if (name.length > NAME_LENGTH) return `The name is over ${NAME_LENGTH} characters. Shorten it.`;
  if (/^[a-z0-9-]+$/.test(name) && !name.startsWith("-") && !name.endsWith("-")) return null;
  return `"${clip(name, 60)}" is not a valid name. Use lower-case letters, digits and dashes, with no dash at either end.`;
}

/** Why the host would not load `text`, which was rendered from `request`, as it was asked for. */
export function contentRefusal(request: NewAgentRequest, text: string): string | null {
  const { name, description, tools, model, instance } = tidied(request);
  if (description.trim() === "") return "The description is empty. Say when the host should delegate to this agent.";
  if (description.includes("\\n"))
    return "Claude Code would read the \\n in the description as a line break. Reword it, or write paths with /.";
  if (/\p{Control}/u.test(model + instance)) return "The model and the instance must each be plain text on one line.";
  if (Buffer.byteLength(text) > LIMITS.definitionBytes) return "The file would be over 1 MB. Shorten the description.";

  const loaded = loadAgent(text);
  if (loaded.skip) return `Claude Code would not load the file. ${loaded.skip.message}`;
  const readTools = loaded.tools.allowed ?? (tools.length === 0 ? [] : ["*"]);
  if (readTools.join(", ") !== tools.join(", "))
    return `Claude Code would read the tools as ${clip(JSON.stringify(readTools), 200)}. Give one name between commas.`;
  const isSame =
    loaded.name === name &&
    loaded.description === description &&
    (stringAt(loaded.frontmatter, "model") ?? "") === model;
  return isSame ? null : "Claude Code would not read the text back as it was given. Remove its unusual characters.";
}

interface Tidied extends Record<"name" | "description" | "model" | "instance", string> {
  tools: string[];
}

function tidied({ name, description, tools = "", model = "", instance = "" }: NewAgentRequest): Tidied {
  const names = tools.split(",").map((tool) => tool.trim());
  return { name, description, tools: names.filter(Boolean), model: model.trim(), instance: instance.trim() };
}

/** On one line, and bare where every YAML reader would agree on it. */
function scalar(value: string): string {
  const quoted = JSON.stringify(value)
    .replace(INVISIBLE, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`)
    // The host ends the frontmatter at three dashes, even inside quotes.
    .replace(/(?<=--)-/g, "\\x2d");
  return quoted === `"${value.replaceAll('"', '\\"')}"` && printYaml(value) === value ? value : quoted;
}
