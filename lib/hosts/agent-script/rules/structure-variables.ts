import type { Script } from "../loading/script";
import type { Entry } from "../parsing/tree";
import { nameIn, valuesOf } from "../parsing/walk";
import { each, scriptRules } from "./checks";
import { agent, COUNTER, under, withInstructions } from "./examples";
import { isStructured, listParameters, rewrite, shown } from "./queries";
import { suggestion } from "./suggestion";

const CONTEXT_NAMES = ["Locale", "Channel", "Status", "Origin"];
const PROPERTY_NAMES = ["description", "label", "is_required", "is_displayable", "is_used_by_planner", "model"];
const BOOLEANS = new Map([
  ["true", "True"],
  ["false", "False"],
]);

export const variableRules = scriptRules("Structure", [
  {
    id: "ASV-STR-002",
    severity: "blocking",
    summary: "A boolean is not spelt True or False",
    reason: "Any other casing is an unknown name, not a value.",
    cure: "Write `True` or `False`.",
    failing: agent({ variables: "known: mutable boolean = false" }),
    passing: agent({ variables: "known: mutable boolean = False" }),
    check: (script) =>
      script.uses.flatMap(({ expression: at }) => {
        const proper = at.kind === "name" ? BOOLEANS.get(at.text.toLowerCase()) : undefined;
        if (!proper || proper === at.text) return [];
        return {
          at,
          message: `${at.text} must be spelt ${proper}.`,
          fix: rewrite(script, at, proper, `Write ${proper}`),
        };
      }),
  },
  {
    id: "ASV-STR-008",
    severity: "blocking",
    summary: "A variable is both mutable and linked",
    reason: "A linked variable is read from its source, and cannot be set.",
    cure: "Keep one of the two words.",
    failing: linked("mutable linked string"),
    passing: linked("linked string"),
    check: (script) =>
      each(listLinked(script), (at) =>
        at.modifiers.includes("mutable") ? { at, message: `${shown(at.key.text)} is both mutable and linked.` } : null,
      ),
  },
  {
    id: "ASV-STR-009",
    severity: "warning",
    summary: "A variable has a name that the platform uses",
    reason: `${CONTEXT_NAMES.join(", ")} can collide with context fields of the same name.`,
    cure: "Choose a more specific name.",
    failing: agent({ variables: 'Status: mutable string = ""' }),
    passing: agent({ variables: 'parcel_status: mutable string = ""' }),
    check: ({ variables }) =>
      each(variables, ({ key }) =>
        CONTEXT_NAMES.includes(key.text) ? { at: key, message: `"${key.text}" is also a context field's name.` } : null,
      ),
  },
  {
    id: "ASV-STR-010",
    severity: "blocking",
    topic: "reference",
    summary: "A variable is used but not declared",
    reason: "Only what `variables:` declares can be read or set.",
    cure: "Correct the name, or declare the variable.",
    failing: withInstructions("| This is try {!@variables.cuont}.", COUNTER),
    passing: withInstructions("| This is try {!@variables.count}.", COUNTER),
    check: ({ variables, uses }) => {
      const declared = new Set(variables.map(({ key }) => key.text));
      const references = uses.filter(({ expression }) => nameIn(expression, "variables") !== null);
      return each(references, ({ expression }) => {
        const name = nameIn(expression, "variables") ?? "";
        if (declared.has(name)) return null;
        return { at: expression, message: `No variable is called ${shown(name)}.${suggestion(name, declared)}` };
      });
    },
  },
  {
    id: "ASV-STR-018",
    severity: "blocking",
    summary: "A linked variable has a default",
    reason: "Its value always comes from its source.",
    cure: "Remove the default.",
    failing: linked('linked string = ""'),
    passing: linked("linked string"),
    check: (script) =>
      each(listLinked(script), ({ key, value, initial, modifiers }) => {
        if (!value || !initial) return null;
        const removal = rewrite(script, { start: value.end, end: initial.end }, "", "Remove the default");
        const fix = modifiers.includes("mutable") ? undefined : removal;
        return { at: initial, message: `${shown(key.text)} is linked, so it takes no default.`, fix };
      }),
  },
  {
    id: "ASV-STR-019",
    severity: "blocking",
    summary: "A linked variable is an object or a list",
    reason: "A source gives one plain value.",
    cure: "Link a scalar, or make the variable mutable and fill it from an action.",
    failing: linked("linked list[string]"),
    passing: linked("linked string"),
    check: (script) =>
      each(listLinked(script), (at) =>
        isStructured(at)
          ? { at, message: `${shown(at.key.text)} is linked, so it cannot be an object or a list.` }
          : null,
      ),
  },
  {
    id: "ASV-STR-020",
    severity: "blocking",
    summary: "... is used outside a with",
    reason: "`...` asks the model to choose an action's input, and means nothing elsewhere.",
    cure: "Give a real value, or let the model set the variable through `@utils.setVariables`.",
    failing: agent({ variables: "count: mutable number = ..." }),
    passing: agent({ variables: COUNTER }),
    check: ({ nodes }) =>
      nodes
        .flatMap((node) => (node.kind === "with" ? [] : valuesOf(node)))
        .filter((value) => value.kind === "ellipsis")
        .map((at) => ({ at, message: '"..." is a value only in "with name=...".' })),
  },
  {
    id: "ASV-STR-021",
    severity: "blocking",
    summary: "A variable, input or output is named like a property",
    reason: "Publishing can mistake the field for the property of that name.",
    cure: "Rename it, as in `case_description`.",
    failing: agent({ variables: 'label: mutable string = ""' }),
    passing: agent({ variables: under('tag: mutable string = ""', 'label: "Tag"') }),
    check: (script) =>
      each([...script.variables, ...listParameters(script)], ({ key }) =>
        PROPERTY_NAMES.includes(key.text) ? { at: key, message: `"${key.text}" is reserved for a property.` } : null,
      ),
  },
]);

function listLinked({ variables }: Script): Entry[] {
  return variables.filter(({ modifiers }) => modifiers.includes("linked"));
}

function linked(declaration: string): string {
  return agent({ variables: under(`caller: ${declaration}`, "source: @VoiceCall.Id") });
}
