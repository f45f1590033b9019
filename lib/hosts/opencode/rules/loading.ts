import { itemsOf, type Member, memberOf, type Node, spotAt } from "@/lib/documents/tree";
import { removeChildren, replaceMember } from "@/lib/documents/tree-edit";
import type { Fix } from "@/lib/model/agents/finding";
import { clip } from "@/lib/model/base/text";
import { defineRules } from "@/lib/rules/define";
import { keyOfTool, TOOLS } from "../catalog/catalog";
import type { Document } from "../layout/documents";
import { locateEntry } from "../layout/documents";
import { missingFilesIn } from "../layout/included-files";
import type { OpenCodeSubject } from "../loading/discover";
import { fateOfBrokenConfig } from "../loading/discover";
import { whereIs } from "../loading/resolved";
import { canLead } from "../loading/roster";
import { agentExample, configExample, makeFix, meantBy, ON_VERSION_1, onDocument, onEntry } from "./checks";
import { notesOn } from "./fault-notes";

const COLORS = new Map([
  ["red", "#FF0000"],
  ["orange", "#FFA500"],
  ["yellow", "#FFFF00"],
  ["green", "#008000"],
  ["cyan", "#00FFFF"],
  ["blue", "#0000FF"],
  ["purple", "#800080"],
  ["pink", "#FFC0CB"],
]);

const SETS_RULES = /^(permissions?|tools|disallowed[-_]?tools)$/i;

function asAllowList(member: Member, map: Node, documents: readonly Document[]): Fix | undefined {
  const names = itemsOf(member.node).flatMap(({ written }) => written.split(/[\s,]+/).filter(Boolean));
  const keys = names.map((name) => keyOfTool(name.toLowerCase()));
  // An agent's own allow comes last, so it would lift whatever else denies or asks.
  const maps = [map, ...documents.flatMap(({ kind, tree }) => (kind === "config" && tree) || [])];
  const hasRules = maps.some(({ members }) => members.some((each) => each !== member && SETS_RULES.test(each.key)));
  if (hasRules || keys.length === 0 || !keys.every((key) => TOOLS.includes(key))) return undefined;
  const permission = { "*": "deny", ...Object.fromEntries(keys.map((key) => [key, "allow"])) };
  return makeFix("Turn tools into a permission map", replaceMember(map, member, permission, "permission"));
}

export const loadingRules = defineRules<OpenCodeSubject>("opencode", "Loading", [
  {
    id: "syntax",
    severity: "blocking",
    summary: "A config or an agent's frontmatter does not parse",
    reason:
      "Nothing in it takes effect. Version 1 loads such an agent without its restrictions, and does not start with such a config.",
    cure: "Mend the line that is named.",
    examples: { failing: { "opencode.json": '{ "share": "disabled" "agent": {} }\n' }, passing: ON_VERSION_1 },
    check: onDocument((document, { version }) => {
      if (!document.fault) return [];
      const { at, cause } = document.fault;
      const fate =
        version === 1 && !document.fault.limit
          ? "OpenCode 1 loads this agent with none of its fields, and without its restrictions"
          : "OpenCode does not load this agent";
      const message = document.markdown
        ? `The frontmatter does not parse (${cause}), so ${fate}.`
        : `This config does not parse (${cause}). ${fateOfBrokenConfig(document, version)}`;
      return [{ at, message: `${message} Mend this line.` }];
    }),
  },
  {
    id: "unread-frontmatter",
    severity: "blocking",
    summary: "The frontmatter is read as part of the prompt",
    reason: "Fields count only in a UTF-8 file whose very first line is ---. Otherwise the agent loads with none.",
    cure: "Remove what stands before the dashes, and save the file as UTF-8.",
    examples: {
      failing: { ".opencode/agents/docs.md": "\n---\ndescription: Writes docs.\nmode: subagent\n---\nWrite.\n" },
      passing: agentExample(),
    },
    check: onDocument(({ markdown, source, file }) => {
      if (!markdown || markdown.hasFrontmatter) return [];
      const at = spotAt(source, 0);
      if (file?.encoding.startsWith("utf-16"))
        return [
          { at, message: "The file is UTF-16, so OpenCode finds no fields and a garbled prompt. Save it as UTF-8." },
        ];
      if (source.text.startsWith("---\r"))
        return [{ at, message: "Its lines end in CR alone, so its fields cannot be read. Save it with LF or CRLF." }];
      if (markdown.bodyStart === 0 || !/^---[ \t]*\n[\w-]+:/.test(markdown.body.text)) return [];
      const message = "Blank space stands before the frontmatter, so OpenCode reads none of its fields. Remove it.";
      const fix = makeFix("Remove the blank space", {
        kind: "replace",
        path: source.path,
        start: 0,
        end: markdown.bodyStart,
        text: "",
      });
      return [{ at, message, fix }];
    }),
  },
  {
    id: "encoding",
    severity: "warning",
    summary: "Some characters were lost to a wrong encoding",
    reason: "OpenCode reads every file as UTF-8, so the model sees a replacement mark in place of each.",
    cure: "Retype those characters, and save the file as UTF-8.",
    examples: {
      failing: agentExample("", "Ask for a r\uFFFDsum\uFFFD."),
      passing: agentExample("", "Ask for a résumé."),
    },
    check: onDocument(({ source }) => {
      const offset = source.text.search(/[\0\uFFFD]/);
      const message =
        source.text[offset] === "\0"
          ? "The file holds NUL characters, so it is not plain text. Save it as UTF-8."
          : "A character here is not valid UTF-8, and reaches the model as \uFFFD. Retype it, and save as UTF-8.";
      return offset === -1 ? [] : [{ at: spotAt(source, offset), message }];
    }),
  },
  {
    id: "tools-not-a-map",
    severity: "blocking",
    summary: "tools is written the way Claude Code takes it",
    reason: "A list of names keeps version 1 from starting, and version 2 drops the agent without a word.",
    cure: 'Write a permission map that denies "*" and then allows each tool.',
    examples: {
      failing: agentExample("tools: Read, Grep"),
      passing: agentExample('permission:\n  "*": deny\n  read: allow\n  grep: allow'),
    },
    check: onDocument((document, setup) =>
      notesOn("tools", document, setup, (member, map) => ({
        cause: "tools is not a map",
        cure: 'Write a permission map that denies "*" and then allows each tool.',
        fix: member ? asAllowList(member, map, setup.roster.documents) : undefined,
      })),
    ),
  },
  {
    id: "invalid-color",
    severity: "blocking",
    summary: "color is neither #RRGGBB nor a theme colour",
    reason: "One such value keeps version 1 from starting. On version 2 a colour's name loads, and is only a warning.",
    cure: 'Write it as "#RRGGBB", with the quotes: without them YAML reads a comment.',
    examples: { failing: agentExample("color: blue"), passing: agentExample('color: "#0000FF"') },
    check: onDocument((document, setup) =>
      notesOn("color", document, setup, (member, map) => {
        const hex = member && COLORS.get(member.node.written.toLowerCase());
        const fix = hex ? makeFix(`Write the colour as ${hex}`, replaceMember(map, member, hex)) : undefined;
        return { cure: hex ? `Write "${hex}".` : "Correct it.", fix };
      }),
    ),
  },
  {
    id: "model-without-provider",
    severity: "blocking",
    topic: "currency",
    summary: "model names no provider",
    reason: "Version 1 loads the agent with an empty model id, and version 2 drops it without a word.",
    cure: "Write provider/model, or leave model out to use the caller's.",
    examples: { failing: agentExample("model: sonnet"), passing: agentExample("model: acme/large-2") },
    check: onDocument((document, setup) =>
      notesOn("model", document, setup, (member, map) => ({
        cause: `The model "${clip(member?.node.written ?? "", 60)}" names no provider`,
        whereTolerated: "loads the agent with an empty model id",
        cure: "Write provider/model, or leave model out to use the caller's.",
        fix: member?.node.data === "inherit" ? makeFix("Remove model", ...removeChildren(map, [member])) : undefined,
      })),
    ),
  },
  {
    id: "invalid-value",
    severity: "blocking",
    summary: "A field holds the wrong kind of value",
    reason: "Version 1 refuses its whole configuration over one such field, and version 2 drops the agent.",
    cure: "Give the field the kind of value that the message names.",
    examples: { failing: agentExample("steps: many"), passing: agentExample("steps: 20") },
    check: onDocument((document, setup) =>
      notesOn("value", document, setup, () => ({ cure: "Correct it, or leave it out." })),
    ),
  },
  {
    id: "missing-file",
    severity: "blocking",
    topic: "reference",
    summary: "A {file:…} reference leads nowhere",
    reason: "The text that it stands for is missing, and version 1 does not start.",
    cure: "Correct the path, which is relative to the config's own folder.",
    examples: {
      failing: configExample({ agent: { docs: { prompt: "{file:./docs.txt}" } } }),
      passing: { ...configExample({ agent: { docs: { prompt: "{file:./docs.txt}" } } }), "docs.txt": "Write docs.\n" },
    },
    check: onDocument((document, { context, version }) =>
      missingFilesIn(document, context).map(({ at, written }) => {
        const outcome = version === 1 ? "OpenCode 1 does not start" : "Its text is missing";
        const message = `${clip(written, 200)} leads to no file. ${outcome}. Correct the path, which starts at this config's folder.`;
        return { at, message };
      }),
    ),
  },
  {
    id: "duplicate-name",
    severity: "warning",
    summary: "Another definition with the same name replaces this one",
    reason: "Within one folder of version 1, or one config, namesakes do not merge: only one of them counts.",
    cure: "Rename or remove one of them.",
    examples: {
      failing: {
        ...ON_VERSION_1,
        ...agentExample(),
        ".opencode/agents/schema.md": "---\nname: migrations\n---\nCheck.\n",
      },
      passing: { ...ON_VERSION_1, ...agentExample() },
    },
    check: onEntry((entry, { roster }) => {
      const agent = roster.owners.get(entry);
      if (agent?.status !== "shadowed") return [];
      const at = memberOf(entry.node, "name") ?? locateEntry(entry);
      const later =
        roster.version === 1 &&
        entry.form === "markdown" &&
        agent.shadowedBy?.entries.every(({ key }) => key !== entry.key);
      return [{ at, message: `${agent.statusReason}${later ? " OpenCode 2 loads both." : ""} Rename or remove one.` }];
    }),
  },
  {
    id: "default-agent",
    severity: "blocking",
    summary: "default_agent names an agent that cannot start a session",
    reason: "Version 1 raises an error. Version 2 quietly starts with another agent, and there this is a warning.",
    cure: "Set it to a visible agent whose mode is primary or all.",
    examples: {
      failing: configExample({ default_agent: "explore" }),
      passing: configExample({ default_agent: "plan" }),
    },
    check: onDocument((_document, { roster, version, layout }) => {
      const at = roster.defaultAgent;
      if (typeof at?.node.data !== "string" || at.node.data === "") return [];
      const named = roster.registry.get(at.node.data);
      if (named && canLead(named, version)) return [];

      const guess = meantBy(at.node.written, [...roster.registry.keys()]);
      const mode = named?.settings.get("mode")?.member;
      const cause = named
        ? `is hidden or a subagent${mode ? ` (see ${whereIs(mode)})` : ""}`
        : "is not among the agents that load here";
      const outcome = version === 1 ? "OpenCode 1 raises an error" : "OpenCode 2 starts with another agent";
      const message = `"${at.node.written}" ${cause}, so ${outcome}. Name a primary agent${guess ? `, perhaps "${guess}"` : ""}.`;
      // In one folder alone, the agent may be defined in a layer that is out of view.
      return [{ at, message, severity: version === 1 && (named || layout.isWhole) ? undefined : "warning" }];
    }),
  },
]);
