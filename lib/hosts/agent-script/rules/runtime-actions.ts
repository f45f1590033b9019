import type { Fix } from "@/lib/model/agents/finding";
import { memoize } from "@/lib/model/base/collections";
import { findExtent, findInnerIndent, insertBelow, removeLines, replace } from "../editor/spacing";
import { type Binding, findGuards } from "../loading/blocks";
import type { Script } from "../loading/script";
import type { Entry } from "../parsing/tree";
import { entriesOf, entryOf } from "../parsing/walk";
import { each, type Flag, scriptRules } from "./checks";
import { agent, COUNTER, offering, under, withAction, withBinding } from "./examples";
import { findFlag, listActions, listBindings, listed, listParameters, shown, typeOf } from "./queries";

const DEFINITION_KEYS = [
  "require_user_confirmation",
  "include_in_progress_indicator",
  "progress_indicator_message",
  "is_required",
  "is_user_input",
  "is_displayable",
  "is_used_by_planner",
];
const PROMPT_SCHEMES = ["prompt", "generatepromptresponse"];
const DATE_TYPE = 'complex_data_type_name: "lightning__dateType"';

const TRANSITION = "go_to_parcels: @utils.transition to @subagent.parcels";
const GUARD = "available when @variables.count > 0";
const REQUIRED_INPUT = { lines: under("inputs:", under("code: string", "is_required: True")) };

export const actionRules = scriptRules("Runtime gotchas", [
  {
    id: "ASV-RUN-004",
    severity: "blocking",
    summary: "A transition has a key that belongs to an action",
    reason: "A transition calls nothing, so it takes no such key. `label` is allowed today, and is only noted.",
    cure: "Remove the key.",
    failing: withBinding(TRANSITION, "require_user_confirmation: False"),
    passing: withBinding(TRANSITION, 'description: "The caller asks about a parcel"'),
    check: (script) =>
      each(
        listBindings(script).filter((binding) => binding.isTransition),
        ({ entry }) => entriesOf(entry).flatMap((at) => strayKey(script, at) ?? []),
      ),
  },
  {
    id: "ASV-RUN-005",
    severity: "warning",
    summary: "A prompt template's output is displayable",
    reason: "Shown directly, the output can leave the user with a blank or raw reply.",
    cure: "Set `is_displayable: False` and `is_used_by_planner: True`, so that the model words the reply.",
    failing: promptOutput("is_displayable: True"),
    passing: promptOutput("is_displayable: False\nis_used_by_planner: True"),
    check: (script) =>
      each(listPromptOutputs(script), (output) => {
        const at = findFlag(output, "is_displayable", "True");
        return at ? { at, message: `The prompt output ${shown(output.key.text)} is shown directly.` } : null;
      }),
  },
  {
    id: "ASV-RUN-006",
    severity: "warning",
    summary: "An input or output has the type date",
    reason: "It compiles, but dates cross to an action as a Lightning type.",
    cure: `Use \`object\` with \`${DATE_TYPE}\`.`,
    failing: withAction({ outputs: "due: date" }),
    passing: withAction({ outputs: under("due: object", DATE_TYPE) }),
    check: (script) =>
      each(listParameters(script), (at) =>
        typeOf(at) === "date"
          ? { at, message: `${shown(at.key.text)} is a date.`, fix: asLightningDate(script, at) }
          : null,
      ),
  },
  {
    id: "ASV-RUN-007",
    severity: "warning",
    summary: "A required input is left to the model, without a guard",
    reason: "`is_required` is a hint. The model can still call the action before it has the value.",
    cure: "Add `available when` to the binding, or bind the input to a variable.",
    failing: withAction(REQUIRED_INPUT, offering(under("look_up: @actions.find", "with code=..."))),
    passing: withAction(REQUIRED_INPUT, offering(under("look_up: @actions.find", GUARD, "with code=...")), COUNTER),
    check: (script) =>
      each(
        listBindings(script).filter((binding) => binding.action),
        (binding) => {
          const open = binding.guards.length === 0 ? requiredOfModel(binding) : [];
          if (open.length === 0) return null;
          return { at: binding.entry, message: `Nothing holds this action back until the model has ${listed(open)}.` };
        },
      ),
  },
  {
    id: "ASV-RUN-011",
    severity: "blocking",
    summary: "An action has a target and no outputs",
    reason: "It compiles, but publishing can fail on an action without an output schema.",
    cure: "Declare what the target returns under `outputs:`.",
    failing: agent({ block: under("actions:", under("find:", 'target: "flow://Find"')) }),
    passing: withAction({}),
    check: (script) =>
      each(listActions(script), ({ entry, name, target }) =>
        target && !entryOf(entry, "outputs")
          ? { at: target.entry, message: `${shown(name)} declares no outputs.` }
          : null,
      ),
  },
  {
    id: "ASV-RUN-012",
    severity: "warning",
    summary: "An action has several available when lines",
    reason: "They are not reliably combined: on a transition, only the last one counts.",
    cure: "Join the conditions with `and`.",
    failing: withBinding(TRANSITION, GUARD, "available when @variables.count < 9"),
    passing: withBinding(TRANSITION, `${GUARD} and @variables.count < 9`),
    check: (script) =>
      each([...listActions(script), ...listBindings(script)], ({ entry: at, name }) => {
        const { length } = findGuards(at);
        return length > 1 ? { at, message: `${shown(name)} has ${length} "available when" lines.` } : null;
      }),
  },
  {
    id: "ASV-RUN-013",
    severity: "warning",
    summary: "An action relies on require_user_confirmation",
    reason: "The flag does not always make the agent ask first.",
    cure: "Record the user's consent in a variable, and guard the binding with it.",
    failing: withAction({ lines: "require_user_confirmation: True" }),
    passing: withAction({}),
    check: (script) =>
      each([...listActions(script), ...listBindings(script)], ({ entry, name }) => {
        const at = findFlag(entry, "require_user_confirmation", "True");
        return at ? { at, message: `${shown(name)} may run without asking, despite this flag.` } : null;
      }),
  },
  {
    id: "ASV-RUN-020",
    severity: "blocking",
    summary: "An output has both filter_from_agent and is_used_by_planner",
    reason: "An org can reject the pair, whatever their values, and the action with it.",
    cure: "Keep one of the two.",
    failing: withAction({ outputs: under("state: string", "filter_from_agent: True", "is_used_by_planner: False") }),
    passing: withAction({ outputs: under("state: string", "filter_from_agent: True") }),
    check: (script) =>
      each(
        listActions(script).flatMap((action) => action.outputs),
        (output) => {
          const at = entryOf(output, "filter_from_agent") && entryOf(output, "is_used_by_planner");
          return at ? { at, message: `${shown(output.key.text)} has filter_from_agent too.` } : null;
        },
      ),
  },
  {
    id: "ASV-RUN-025",
    severity: "warning",
    summary: "A prompt template's output is hidden from everyone",
    reason:
      "Hidden from the user and not given to the planner, the generated text is lost. The compiler gives the planner an output that says nothing of it, so a key that is only absent counts under `--strict` alone.",
    cure: "Hide it with `is_displayable: False`, and add `is_used_by_planner: True`.",
    failing: promptOutput("is_displayable: False\nis_used_by_planner: False"),
    passing: promptOutput("is_displayable: False\nis_used_by_planner: True"),
    check: (script, { strict }) =>
      each(listPromptOutputs(script), (output) => {
        if (findFlag(output, "is_used_by_planner", "True")) return null;
        if (!strict && !findFlag(output, "is_used_by_planner", "False")) return null;
        const message = `The prompt output ${shown(output.key.text)} is hidden, and the planner does not get it.`;
        const hiders = [findFlag(output, "is_displayable", "False"), findFlag(output, "filter_from_agent", "True")];
        return hiders.flatMap((at) => (at ? { at, message } : []));
      }),
  },
]);

function strayKey(script: Script, at: Entry): Flag | null {
  const key = at.key.text;
  if (key === "label") {
    return { at, severity: "info", strictSeverity: "blocking", message: "Older orgs take no label on a transition." };
  }
  if (!DEFINITION_KEYS.includes(key)) return null;
  const fix = { label: `Remove ${key}`, edits: [removeLines(script, findExtent(script, at))] };
  // Whoever asked for a confirmation has to get it another way.
  const asksToConfirm =
    key === "require_user_confirmation" && /:\s*True\b/i.test(script.text.slice(at.start, findExtent(script, at).end));
  return { at, message: `A transition takes no ${key}.`, fix: asksToConfirm ? undefined : fix };
}

function listPromptOutputs(script: Script): Entry[] {
  return listActions(script).flatMap(({ target, outputs }) =>
    PROMPT_SCHEMES.includes(target?.scheme ?? "") ? outputs : [],
  );
}

function asLightningDate(script: Script, parameter: Entry): Fix | undefined {
  const { value, initial } = parameter;
  if (!value || initial || entryOf(parameter, "complex_data_type_name")) return undefined;
  const line = (parameter.children[0]?.indent ?? findInnerIndent(script, parameter)) + DATE_TYPE;
  const edits = [replace(script, value, "object"), insertBelow(script, parameter.end, [line])];
  return { label: "Use the Lightning date type", edits };
}

const requiredAmong = memoize((inputs: Entry[]) =>
  inputs.filter((input) => findFlag(input, "is_required", "True")).map(({ key }) => key.text),
);

/** An input that no `with` mentions is the model's to choose too. */
function requiredOfModel({ entry, action }: Binding): string[] {
  const pairs = entry.children.flatMap((child) => (child.kind === "with" ? child.pairs : []));
  const given = new Set(pairs.filter(({ value }) => value.kind !== "ellipsis").map(({ name }) => name));
  return action ? requiredAmong(action.inputs).filter((name) => !given.has(name)) : [];
}

function promptOutput(lines: string): string {
  return withAction({ target: "prompt://Summary", outputs: under("promptResponse: string", lines) });
}
