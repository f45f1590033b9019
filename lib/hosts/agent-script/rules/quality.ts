import type { Action, Binding, Block } from "../loading/blocks";
import { instructionEntriesOf } from "../loading/instructions";
import { entryOf, nameIn, withDescendants, withOperands } from "../parsing/walk";
import { each, type Flag, scriptRules } from "./checks";
import { agent, COUNTER, offering, subagent, under, withAction, withBinding, withInstructions } from "./examples";
import { listBindings, shown, sourceOf } from "./queries";
import { type Repeat, repeatsAmong } from "./repeats";

const TRANSITION_PREFIXES = ["go_", "back", "begin", "end_", "new_", "start_"];
const RISKY_WORDS = [
  "delete",
  "refund",
  "charge",
  "cancel",
  "escalate",
  "transfer",
  "close",
  "disable",
  "update_profile",
  "update_customer",
  "reset_password",
  "change_owner",
];
const RESULT_NAME = /_status|_done|_complete|_processed/;

const DONE = "search_done: mutable boolean = False";
const IF_DONE = under("if @variables.search_done:", "| Give the result.");

export const qualityRules = scriptRules("Quality", [
  {
    id: "ASV-QLT-001",
    severity: "warning",
    summary: "A transition's name does not say that it moves on",
    reason: "The model chooses among names, and can take a transition for an action that does the work.",
    cure: `Call it \`go_to_…\`. Any of these prefixes passes: ${TRANSITION_PREFIXES.map((prefix) => `\`${prefix}\``).join(", ")}.`,
    failing: withBinding("parcels: @utils.transition to @subagent.parcels"),
    passing: withBinding("go_to_parcels: @utils.transition to @subagent.parcels"),
    check: (script) =>
      each(
        listBindings(script).filter((binding) => binding.isTransition),
        ({ entry: at, name }) =>
          TRANSITION_PREFIXES.some((prefix) => name.startsWith(prefix))
            ? null
            : { at, message: `${shown(name)} is a transition, but is not named like one.` },
      ),
  },
  {
    id: "ASV-QLT-002",
    severity: "warning",
    summary: "Two actions of a block are described alike",
    reason: "The model picks an action by its description, and cannot tell these apart.",
    cure: "Say in each description when it, and not the other, is the right one.",
    failing: describedAs("Ends the chat", "End the chat."),
    passing: describedAs("Ends the chat", "Hands over to a person"),
    check: ({ blocks }) =>
      each(
        blocks.filter(({ actions, bindings }) => actions.length + bindings.length > 1),
        ({ actions, bindings }) => {
          const all = [...actions, ...bindings].sort((a, b) => a.entry.start - b.entry.start);
          return repeatsAmong(all, (a, b) => binds(a, b) || binds(b, a)).map(repeatFlag);
        },
      ),
  },
  {
    id: "ASV-QLT-003",
    severity: "warning",
    summary: "Two blocks are described alike",
    reason: "Routing goes by these descriptions, so requests are split between the two by chance.",
    cure: "Give each its own requests, or merge them.",
    failing: agent({ more: subagent("welcome", "Greets callers") }),
    passing: agent({ more: subagent("parcels") }),
    check: ({ blocks }) => (blocks.length < 2 ? "not-applicable" : repeatsAmong(blocks).map(repeatFlag)),
  },
  {
    id: "ASV-QLT-004",
    severity: "warning",
    summary: "A risky action is offered without a guard",
    reason: "Prompt text cannot stop the model from calling an action that deletes, charges or cancels. A guard can.",
    cure: "Put `available when` on every binding to it.",
    failing: withAction({ name: "refund" }, offering("pay_back: @actions.refund")),
    passing: withAction(
      { name: "refund" },
      offering(under("pay_back: @actions.refund", "available when @variables.count > 0")),
      COUNTER,
    ),
    check: (script) => {
      const unguarded = new Set(
        listBindings(script).flatMap(({ action, guards }) => (guards.length > 0 ? [] : action)),
      );
      return each(
        script.blocks.flatMap(({ actions }) => actions.filter(({ target }) => target)),
        (action) => {
          const text = `${action.name} ${action.description}`.toLowerCase();
          const word = unguarded.has(action) && RISKY_WORDS.find((risky) => text.includes(risky));
          if (!word) return null;
          return {
            at: action.entry,
            message: `${shown(action.name)} says "${word}", and a binding to it has no guard.`,
          };
        },
      );
    },
  },
  {
    id: "ASV-QLT-005",
    severity: "warning",
    summary: "A result is checked only after prompt text",
    reason: "Instructions are resolved again after an action. Text above the check then asks for the same work twice.",
    cure: "Move the check to the top of the instructions.",
    failing: withInstructions(`| Search for the parcel.\n${IF_DONE}`, DONE),
    passing: withInstructions(`${IF_DONE}\n| Search for the parcel.`, DONE),
    check: (script) =>
      each(script.blocks.flatMap(instructionEntriesOf), (instructions) => {
        const nodes = withDescendants(instructions);
        const firstText = nodes.findIndex((node) => node.kind === "prompt");
        const at = nodes.slice(firstText === -1 ? nodes.length : firstText).find(({ kind, value }) => {
          if (kind !== "conditional" || !value) return false;
          return (
            RESULT_NAME.test(sourceOf(script, value)) && withOperands(value).some((part) => nameIn(part, "variables"))
          );
        });
        return at ? { at, message: "This checks a result, and prompt text comes before it." } : null;
      }),
  },
]);

function binds(binding: Action | Binding, action: Action | Binding): boolean {
  return "action" in binding && binding.action === action;
}

function repeatFlag({ item, earlier, isExact }: Repeat<Action | Binding | Block>): Flag {
  const likeness = isExact ? "the same" : "nearly the same";
  const at = entryOf(item.entry, "description") ?? item.entry;
  return { at, message: `${shown(item.name)} has ${likeness} description as ${shown(earlier.name)}.` };
}

function describedAs(first: string, second: string): string {
  const bindings = [
    under("finish: @utils.end_session", `description: "${first}"`),
    under("hand_over: @utils.escalate", `description: "${second}"`),
  ];
  return agent({ block: offering(...bindings) });
}
