import { memoize } from "@/lib/model/base/collections";
import type { Block } from "../loading/blocks";
import type { Script } from "../loading/script";
import { TEXT_MATCHERS } from "../parsing/expression";
import type { Entry, Expression, Node } from "../parsing/tree";
import { ancestorsOf, entryOf, nameIn, withOperands } from "../parsing/walk";
import { each, type Flag, type Result, scriptRules } from "./checks";
import { COUNTER, offering, under, withAction, withInstructions } from "./examples";
import {
  isOperation,
  isStructured,
  linesIn,
  listConditions,
  listed,
  rewrite,
  shown,
  sourceOf,
  typeOf,
} from "./queries";

const LIGHTNING_SCALAR = /^lightning__(boolean|currency|date|dateTime|dateTimeString|double|integer|number|text)Type$/;

const NOTE = 'note: mutable string = ""';
const LIST = "codes: mutable list[string] = []";

export const statementRules = scriptRules("Runtime gotchas", [
  {
    id: "ASV-RUN-001",
    severity: "blocking",
    summary: "[] is compared with or assigned",
    reason: "The compiler takes an empty list only as a declared default.",
    cure: "Test `len(…) == 0`. To clear a list, assign a variable that is always empty.",
    failing: asking("@variables.codes == []", LIST),
    passing: asking("len(@variables.codes) == 0", LIST),
    check: (script) => {
      const compared = listConditions(script)
        .flatMap((node) => withOperands(node.value))
        .flatMap((test) => (isOperation(test, "==", "!=") ? test.operands.filter(isEmptyList) : []));
      const assigned = listSets(script).flatMap(({ value }) => (value && isEmptyList(value) ? value : []));
      return [
        ...compared.map((at) => ({ at, message: "A condition cannot compare with []. Test the list's len()." })),
        ...assigned.map((at) => ({ at, message: "A set cannot assign []." })),
      ];
    },
  },
  {
    id: "ASV-RUN-002",
    severity: "warning",
    summary: "A variable is set from @inputs",
    reason: "An action's inputs are gone once it has run, so the `set` can fail silently.",
    cure: "Return the value as an output, or capture it first with `@utils.setVariables`.",
    failing: storing("@inputs.code", "state: string"),
    passing: storing("@outputs.state", "state: string"),
    check: (script) =>
      each(listSets(script), ({ variable, value }) =>
        value && nameIn(variable, "variables") && sourceOf(script, value).startsWith("@inputs.")
          ? { at: value, message: "@inputs cannot be read in a set." }
          : null,
      ),
  },
  {
    id: "ASV-RUN-003",
    severity: "blocking",
    summary: "run is followed by a bare name",
    reason: "An action is reached through its namespace.",
    cure: "Write `run @actions.NAME`.",
    failing: running("find"),
    passing: running("@actions.find"),
    check: (script) =>
      each(listRuns(script), ({ run: { value: at }, block }) => {
        if (at?.kind !== "name") return null;
        const proper = `@actions.${at.text}`;
        const fix = block.actionsByName.has(at.text) ? rewrite(script, at, proper, `Write ${proper}`) : undefined;
        return { at, message: `${shown(at.text)} lacks the prefix "@actions.".`, fix };
      }),
  },
  {
    id: "ASV-RUN-014",
    severity: "blocking",
    topic: "reference",
    summary: "run names no action with a target",
    reason: "`run` calls a definition of its own block. A binding, or another block's action, is out of its reach.",
    cure: "Define the action, with a `target`, under this block's `actions:`.",
    failing: running("@actions.search"),
    passing: running("@actions.find"),
    check: (script) =>
      each(listRuns(script), ({ run, block }) => {
        const name = nameIn(run.value, "actions");
        if (name === null || block.actionsByName.get(name)?.target) return null;
        return { at: run, message: whyNotRunnable(name, block) };
      }),
  },
  {
    id: "ASV-RUN-023",
    severity: "warning",
    summary: "A condition searches the user's raw input",
    reason: "Matching words in free text is brittle, and the operators for it are not part of the language.",
    cure: "Let the model or an action classify the input into a variable, and test that.",
    failing: asking('@system_variables.user_input contains "stop"', COUNTER),
    passing: asking("@variables.count > 0", COUNTER),
    check: (script) => textMatches(script, true, "on the user's raw input"),
  },
  {
    id: "ASV-RUN-024",
    severity: "warning",
    summary: "A condition uses contains, startswith or endswith",
    reason: "These operators are not part of the language.",
    cure: "Do the match in a Flow or in Apex, and test the boolean that it returns.",
    failing: asking('@variables.note contains "late"', NOTE),
    passing: asking('@variables.note == "late"', NOTE),
    check: (script) => textMatches(script, false, "in a condition"),
  },
  {
    id: "ASV-RUN-026",
    severity: "warning",
    summary: "A structured output is stored in a plain variable",
    reason: "The variable gets the whole object or list, where one field was probably meant.",
    cure: "Pick the field, as in `@outputs.parcel.state`, or declare the variable with the output's type.",
    failing: storing("@outputs.parcel", "parcel: object"),
    passing: storing("@outputs.parcel.state", "parcel: object"),
    check: (script) => {
      const sets = script.blocks.flatMap((block) => linesIn(block.entry, "set").map((set) => ({ set, block })));
      return each(sets, ({ set, block }) => {
        const variable = byName(script.variables).get(nameIn(set.variable, "variables"));
        const output = outputReadBy(set, block);
        if (!variable || !output || !isStructured(output) || isStructured(variable)) return null;
        if (typeOf(output) === "object" && isLightningScalar(output)) return null;
        const target = shown(variable.key.text);
        return {
          at: set,
          message: `${shown(output.key.text)} has the type ${typeOf(output)}, and ${target} does not.`,
        };
      });
    },
  },
]);

const byName = memoize((entries: Entry[]) => new Map<string | null, Entry>(entries.map((one) => [one.key.text, one])));

function listSets({ nodes }: Script): (Node & { kind: "set" })[] {
  return nodes.filter((node) => node.kind === "set");
}

function listRuns({ blocks }: Script): { run: Node; block: Block }[] {
  return blocks.flatMap((block) => linesIn(block.entry, "run").map((run) => ({ run, block })));
}

function isEmptyList({ kind, operands }: Expression): boolean {
  return kind === "list" && operands.length === 0;
}

const namesIn = memoize((block: Block) => ({
  bound: new Set(block.bindings.map(({ name }) => name)),
  runnable: block.actions.filter(({ target }) => target).map(({ name }) => name),
}));

function whyNotRunnable(name: string, block: Block): string {
  const { bound, runnable } = namesIn(block);
  if (block.actionsByName.has(name)) return `The action ${shown(name)} has no target.`;
  if (bound.has(name)) return `${shown(name)} is a binding under reasoning, and run needs a definition.`;
  const choice = runnable.length > 0 ? `It can run ${listed(runnable)}.` : "It has none with a target.";
  return `${shown(block.name)} defines no action ${shown(name)}. ${choice}`;
}

function textMatches(script: Script, ofUserInput: boolean, where: string): Result {
  return each(listConditions(script), (at): Flag | null => {
    const parts = withOperands(at.value);
    const matcher = parts.find(({ kind, text }) => kind !== "string" && TEXT_MATCHERS.includes(text));
    const readsInput = parts.some((part) => nameIn(part, "system_variables") === "user_input");
    return matcher && readsInput === ofUserInput ? { at, message: `"${matcher.text}" is used ${where}.` } : null;
  });
}

/** Dates and numbers cross to an action as an `object` that holds one plain value. */
function isLightningScalar(output: Entry): boolean {
  return LIGHTNING_SCALAR.test(entryOf(output, "complex_data_type_name")?.value?.text ?? "");
}

/** `@outputs` is the result of the nearest `run` or binding above the line. */
function outputReadBy(set: Node, block: Block): Entry | undefined {
  const called = ancestorsOf(set).flatMap(({ value }) => nameIn(value, "actions") ?? []);
  const action = block.actionsByName.get(called[0] ?? "");
  return action && byName(action.outputs).get(nameIn(set.value, "outputs"));
}

function asking(condition: string, variables: string): string {
  return withInstructions(under(`if ${condition}:`, "| Ask again."), variables);
}

function running(name: string): string {
  return withAction({}, under("reasoning:", under("instructions: ->", `run ${name}`)));
}

function storing(value: string, outputs: string): string {
  return withAction({ outputs }, offering(under("look_up: @actions.find", `set @variables.note = ${value}`)), NOTE);
}
