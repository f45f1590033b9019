import { type Member, memberOf, membersOf, spotAt } from "@/lib/documents/tree";
import { renameKey } from "@/lib/documents/tree-edit";
import { clip } from "@/lib/model/base/text";
import { defineRules } from "@/lib/rules/define";
import { type Entry, locateEntry } from "../layout/documents";
import type { OpenCodeSubject } from "../loading/discover";
import { fieldNames, isKnownField } from "../loading/faults";
import { listedRegistrations } from "../loading/roster";
import { fileReferencesIn } from "../parsing/references";
import { agentExample, hasUnparsedLayer, makeFix, meantBy, type Note, onEntry } from "./checks";

const DOCUMENT_NAME = /(^|\/)(readme|changelog|license|contributing|agents|claude)$/i;
/** Other rules speak about these, and `origin` is the audit's own. */
const JUDGED_ELSEWHERE = new Set(["name", "origin", "disabled", "permissions"]);
const COUNTERPARTS = new Map([
  ["system", "prompt"],
  ["request", "options"],
  ["maxTurns", "steps"],
  ["disallowedTools", "permission"],
  ["allowed-tools", "permission"],
  ["permissionMode", "permission"],
]);

export function isStrayDocument({ form, key, node }: Entry): boolean {
  return form === "markdown" && DOCUMENT_NAME.test(key) && !memberOf(node, "description");
}

export const fieldRules = defineRules<OpenCodeSubject>("opencode", "Fields and text", [
  {
    id: "stray-document",
    severity: "warning",
    summary: "A README or the like is loaded as an agent",
    reason: "Every Markdown file below an agents folder becomes an agent, with or without frontmatter.",
    cure: "Move it out of the folder, or give it another extension.",
    examples: { failing: { ".opencode/agents/README.md": "# Our agents\n" }, passing: agentExample() },
    check: onEntry((entry, { roster }) => {
      if (!isStrayDocument(entry) || roster.owners.get(entry)?.status !== "active") return [];
      const message = `OpenCode loads this file as an agent called "${entry.key}". Move it out of the folder.`;
      return [{ at: locateEntry(entry), message }];
    }),
  },
  {
    id: "missing-description",
    severity: "warning",
    summary: "A listed agent has no description",
    reason: "It is listed with a stock sentence that tells the caller to use it only on request.",
    cure: "Say which requests are its own.",
    examples: {
      failing: { ".opencode/agents/docs.md": "---\nmode: subagent\n---\nWrite.\n" },
      passing: agentExample(),
    },
    check: onEntry((entry, { roster }) => {
      const agent = roster.owners.get(entry);
      if (agent?.entries.at(-1) !== entry || agent.settings.has("description") || isStrayDocument(entry)) return [];
      if (hasUnparsedLayer(agent)) return [];
      const message = `${agent.name} has no description, so it is listed as an agent to call only on request. Add one.`;
      return listedRegistrations(agent, roster).length > 0 ? [{ at: locateEntry(entry), message }] : [];
    }),
  },
  {
    id: "unknown-field",
    severity: "info",
    summary: "A field is not one of OpenCode's",
    reason: "It is sent to the model's provider as an option. Where it looks like a slip, this is a warning.",
    cure: "Correct or remove it, unless the provider takes it.",
    examples: { failing: agentExample("temprature: 0.2"), passing: agentExample("temperature: 0.2") },
    check: onEntry((entry, { version }) => {
      const unknown = membersOf(entry.node).filter(
        ({ key }) => !isKnownField(key, entry, version) && !JUDGED_ELSEWHERE.has(key),
      );
      const known = unknown.length > 0 ? fieldNames().filter((key) => isKnownField(key, entry, version)) : [];
      const meant = ({ key }: Member): string | undefined => COUNTERPARTS.get(key) ?? meantBy(key, known);
      const slips = unknown.flatMap((at): Note[] => {
        const field = meant(at);
        const message = `OpenCode ${version} has no field "${at.key}", so this does nothing here. Its field is "${field}".`;
        return field ? [{ at, message, severity: "warning" }] : [];
      });
      const rest = unknown.filter((member) => !meant(member));
      const [first] = rest;
      const names = clip(rest.map(({ key }) => key).join(", "), 200);
      const message = `Not OpenCode's, and so sent to the provider with each request: ${names}. Remove what it does not take.`;
      return first ? [...slips, { at: first, message }] : slips;
    }),
  },
  {
    id: "max-steps",
    severity: "info",
    topic: "currency",
    summary: "maxSteps is the former name of steps",
    reason: "It still works, but only as a name kept for old files.",
    cure: "Rename it to steps.",
    examples: { failing: agentExample("maxSteps: 20"), passing: agentExample("steps: 20") },
    check: onEntry(({ node }) => {
      const at = memberOf(node, "maxSteps");
      if (!at) return [];
      const fix = memberOf(node, "steps") ? undefined : makeFix("Rename maxSteps to steps", renameKey(at, "steps"));
      return [{ at, fix, message: "maxSteps is now called steps. Use that name alone." }];
    }),
  },
  {
    id: "literal-reference",
    severity: "warning",
    topic: "reference",
    summary: "A {file:…} reference stands in a Markdown agent",
    reason: "Only JSON configs fill references in. Here the model gets the braces, and not the file.",
    cure: "Paste the text in, or define the prompt in opencode.json.",
    examples: { failing: agentExample("", "{file:./checklist.txt}"), passing: agentExample() },
    check: onEntry(({ document: { markdown, source } }) =>
      fileReferencesIn(markdown ? source.text : "")
        // In backticks it is being talked about.
        .filter(({ offset }) => source.text[offset - 1] !== "`")
        .map(({ written, offset }) => ({
          at: spotAt(source, offset),
          message: `${clip(written, 200)} is not filled in here: only JSON takes references. Paste the text in.`,
        })),
    ),
  },
]);
