import type { Fix } from "@/lib/model/agents/finding";
import { replace } from "../editor/spacing";
import { blockNameIn } from "../loading/blocks";
import { hasPlaceholder, type Script } from "../loading/script";
import { TAB_WIDTH } from "../parsing/lines";
import { entryOf } from "../parsing/walk";
import { each, FILE, type Flag, RELAXED, scriptRules } from "./checks";
import { action, agent, route, subagent, under, withConnection, withHook } from "./examples";
import { shown } from "./queries";
import { suggestion } from "./suggestion";

const NAME_LENGTH = 80;

export const blockRules = scriptRules("Structure", [
  {
    id: "ASV-STR-001",
    severity: "blocking",
    summary: "Indentation mixes tabs and spaces",
    reason: "Tools disagree on a tab's width, so the nesting that you see may not be the one that is published.",
    cure: "Indent the whole file with one of the two.",
    failing: agent({ more: 'subagent parcels:\n\tdescription: "Tracks parcels"' }),
    passing: agent({ more: subagent("parcels") }),
    check: (script) => {
      const tabbed = script.nodes.find((node) => node.indent?.includes("\t"));
      const spaced = script.nodes.find((node) => node.indent?.includes(" "));
      if (!tabbed || !spaced) return [];
      const message = `This line is indented with a tab, and line ${script.locate(spaced.start).line} with spaces.`;
      return [{ at: tabbed, message, fix: expandTabs(script) }];
    },
  },
  {
    id: "ASV-STR-003",
    severity: "blocking",
    summary: "A required top-level block is missing",
    reason: "An agent needs `config` and a `start_agent`. It compiles without `system`, so that alone only warns.",
    cure: "Add the blocks that the message names.",
    failing: `${subagent("parcels")}\n`,
    passing: agent(),
    check: ({ sections }) => {
      const keys = new Set(sections.map(({ key }) => key.text));
      const absent = ["config", "system", "start_agent"].filter((key) => !keys.has(key));
      if (absent.length === 0) return [];
      const level = absent.every((key) => key === "system") ? RELAXED : {};
      return [{ at: FILE, message: `The top level lacks ${absent.join(", ")}.`, ...level }];
    },
  },
  {
    id: "ASV-STR-004",
    severity: "blocking",
    summary: "There is not exactly one start_agent",
    reason: "Every conversation enters through one block.",
    cure: "Keep one `start_agent`, and make the others subagents.",
    failing: agent({ more: subagent("parcels").replace("subagent", "start_agent") }),
    passing: agent({ more: subagent("parcels") }),
    check: ({ blocks }) => {
      const [first, second] = blocks.filter((block) => block.isStart);
      if (!first) return [{ at: FILE, message: "No block is the start_agent." }];
      return second ? [{ at: second.entry, message: `${shown(first.name)} is the start_agent already.` }] : [];
    },
  },
  {
    id: "ASV-STR-005",
    severity: "blocking",
    summary: "A subagent has the start_agent's name",
    reason: "Both become metadata of one name, which can fail at publishing.",
    cure: "Rename one of the two.",
    failing: agent({ more: subagent("main") }),
    passing: agent({ more: subagent("parcels") }),
    check: ({ blocks }) => {
      const others = new Set(blocks.filter((block) => !block.isStart).map((block) => block.name));
      return each(
        blocks.filter((block) => block.isStart),
        ({ entry, name }) =>
          others.has(name) ? { at: entry, message: `A subagent is called ${shown(name)} too.` } : null,
      );
    },
  },
  {
    id: "ASV-STR-006",
    severity: "blocking",
    summary: "A name is not a valid API name",
    reason: "The names of the agent, its blocks and its variables become Salesforce API names.",
    cure: `Start with a letter, go on with letters, digits and single underscores, and stop within ${NAME_LENGTH}.`,
    failing: agent({ more: subagent("lost__parcels") }),
    passing: agent({ more: subagent("lost_parcels") }),
    check: ({ identifier, blocks, variables }) => {
      const names = [
        ...(identifier ? [{ text: identifier.text, start: identifier.entry.start }] : []),
        ...blocks.flatMap(({ entry }) => entry.name ?? []),
        ...variables.map(({ key }) => key),
      ];
      return each(names, (name) => {
        const fault = hasPlaceholder(name.text) ? null : faultOfName(name.text);
        return fault ? { at: name, message: `The name ${shown(name.text)} ${fault}.` } : null;
      });
    },
  },
  {
    id: "ASV-STR-007",
    severity: "blocking",
    summary: "A connections: block is used",
    reason: "The language has no such wrapper. Each channel is a top-level block.",
    cure: "Write `connection messaging:`, and likewise for each other channel.",
    failing: agent({ more: under("connections:", under("messaging:", route())) }),
    passing: withConnection(route()),
    check: (script) => sectionsCalled(script, "connections", 'There is no "connections:" block.'),
  },
  {
    id: "ASV-STR-011",
    severity: "blocking",
    topic: "reference",
    summary: "A reference names no subagent",
    reason: "The conversation would be sent to a block that does not exist.",
    cure: "Correct the name, or add the block.",
    failing: withHook("transition to @subagent.parcels"),
    passing: withHook("transition to @subagent.main"),
    check: ({ uses, blocks, sections }) => {
      const connected = sections.filter(({ key }) => key.text === "connected_subagent");
      const names = new Set([...blocks.map(({ name }) => name), ...connected.flatMap(({ name }) => name?.text ?? [])]);
      const references = uses.filter(({ expression }) => blockNameIn(expression) !== null);
      return each(references, ({ expression }) => {
        const name = blockNameIn(expression) ?? "";
        if (names.has(name)) return null;
        return { at: expression, message: `No block is called ${shown(name)}.${suggestion(name, names)}` };
      });
    },
  },
  {
    id: "ASV-STR-012",
    severity: "warning",
    summary: "A block's description is not on one line",
    reason: "The compiler takes `|` here, but not every Salesforce tool does, and routing text should be short.",
    cure: "Write the description as one quoted string.",
    failing: agent({ block: under("description: |", "Greets the caller") }),
    passing: agent(),
    check: ({ blocks }) =>
      each(
        blocks.flatMap(({ entry }) => entryOf(entry, "description") ?? []),
        (at) =>
          at.value && at.value.kind !== "prose" ? null : { at, message: "This description is not a one-line string." },
      ),
  },
  {
    id: "ASV-STR-017",
    severity: "blocking",
    summary: "actions: stands at the top level",
    reason: "An action belongs to the block that uses it.",
    cure: "Move each definition under its subagent's `actions:`.",
    failing: agent({ more: action() }),
    passing: agent({ block: action() }),
    check: (script) => sectionsCalled(script, "actions", "These actions belong to no block."),
  },
]);

function sectionsCalled({ sections }: Script, key: string, message: string): Flag[] {
  return sections.filter((section) => section.key.text === key).map((at) => ({ at, message }));
}

function faultOfName(name: string): string | null {
  if (!/^[A-Za-z]/.test(name)) return "does not start with an ASCII letter";
  if (/\W/.test(name)) return "holds more than ASCII letters, digits and underscores";
  if (name.length > NAME_LENGTH) return `is longer than ${NAME_LENGTH} characters`;
  if (name.includes("__")) return "has two underscores in a row";
  return name.endsWith("_") ? "ends in an underscore" : null;
}

/** At the compiler's own tab width, so the nesting stays as it was. */
function expandTabs(script: Script): Fix | undefined {
  // Within one block, the width of a tab decides what stands under an `if`, and the author's editor may have had another.
  const blocks = script.text.split(/\n(?=[^\s#])/);
  if (blocks.some((block) => /^ *\t/m.test(block) && /^\t* +\S/m.test(block))) return undefined;
  const edits = [...script.text.matchAll(/^[ \t]+/gm)]
    .filter(([indent]) => indent.includes("\t"))
    .map(({ 0: indent, index }) =>
      replace(script, { start: index, end: index + indent.length }, indent.replaceAll("\t", " ".repeat(TAB_WIDTH))),
    );
  return { label: "Indent with spaces", edits };
}
