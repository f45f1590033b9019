import type { Script } from "../loading/script";
import type { Entry, Node } from "../parsing/tree";
import { ancestorsOf, isConstant, nameIn, withDescendants, withOperands } from "../parsing/walk";
import { each, type Flag, scriptRules } from "./checks";
import { COUNTER, offering, under, withAction, withHook, withInstructions } from "./examples";
import { isOperation, linesIn, listHooks, shown, typeOf } from "./queries";

const RESET = "set @variables.count = 0";
const INCREMENT = "set @variables.count = @variables.count + 1";
const IF_MANY = under("if @variables.count > 2:", "| Offer a call.");

export const logicRules = scriptRules("Structure", [
  {
    id: "ASV-STR-013",
    severity: "warning",
    summary: "A hook contains instructions:",
    reason: "A hook holds its statements directly.",
    cure: "Remove the `instructions:` line, and move its statements up one level.",
    failing: withHook(under("instructions: ->", RESET), COUNTER),
    passing: withHook(RESET, COUNTER),
    check: (script) =>
      each(listHooks(script), (hook) =>
        linesIn(hook, "entry")
          .filter(({ key }) => key.text === "instructions")
          .map((at) => ({ at, message: `${hook.key.text} takes statements without "instructions:".` })),
      ),
  },
  {
    id: "ASV-STR-014",
    severity: "blocking",
    summary: "A branch is empty",
    reason: "Every branch needs a statement or prompt text. A comment is neither.",
    cure: "Fill the branch, or remove it.",
    failing: withInstructions(under("if @variables.count > 2:", "# later"), COUNTER),
    passing: withInstructions(IF_MANY, COUNTER),
    check: (script) =>
      each(listConditionals(script), (at) =>
        at.children.length === 0 ? { at, message: `Nothing stands under this "${at.keyword}".` } : null,
      ),
  },
  {
    id: "ASV-STR-015",
    severity: "info",
    strictSeverity: "blocking",
    summary: "else if is used",
    reason: "Today's compiler takes it, and older orgs do not.",
    cure: "For an older org, write separate `if` statements whose conditions exclude each other.",
    failing: withInstructions(`${IF_MANY}\n${under("else if @variables.count == 2:", "| Ask again.")}`, COUNTER),
    passing: withInstructions(`${IF_MANY}\n${under("if @variables.count == 2:", "| Ask again.")}`, COUNTER),
    check: (script) =>
      each(listConditionals(script), (at) =>
        at.keyword === "else if" ? { at, message: 'Older orgs do not take "else if".' } : null,
      ),
  },
  {
    id: "ASV-STR-016",
    severity: "blocking",
    summary: "A conditional is inside another",
    reason: "Conditionals do not nest in Agent Script.",
    cure: "Join the conditions with `and`, or use `else if`.",
    failing: withInstructions(under("if @variables.count < 9:", IF_MANY), COUNTER),
    passing: withInstructions(under("if @variables.count < 9 and @variables.count > 2:", "| Offer a call."), COUNTER),
    check: (script) =>
      each(listConditionals(script), (at) => {
        const outer = at.keyword === "if" && ancestorsOf(at).find((node) => node.kind === "conditional");
        if (!outer) return null;
        return { at, message: `This "if" is inside the branch of line ${script.locate(outer.start).line}.` };
      }),
  },
  {
    id: "ASV-RUN-009",
    severity: "blocking",
    summary: "A hook contains prompt text",
    reason: "Hooks run without the model, so nothing reads the text.",
    cure: "Move the text to `reasoning`'s instructions.",
    failing: withHook("| Greet the caller."),
    passing: withInstructions("| Greet the caller."),
    check: (script) =>
      each(listHooks(script), (hook) =>
        withDescendants(hook)
          .filter((node) => node.value?.kind === "prose" && !ancestorsOf(node).some(({ kind }) => kind === "collect"))
          .map((at) => ({ at, message: `${hook.key.text} cannot hold prompt text.` })),
      ),
  },
  {
    id: "ASV-RUN-010",
    severity: "warning",
    summary: "A hook runs an action",
    reason:
      "This is documented usage, but it runs on every pass through the hook, and has proved unreliable in some orgs.",
    cure: "Test it in your org and accept the warning, or run the action from `reasoning`.",
    failing: withAction({}, under("before_reasoning:", "run @actions.find")),
    passing: withAction({}, offering("look_up: @actions.find")),
    check: (script) =>
      each(listHooks(script), (hook) =>
        linesIn(hook, "run").flatMap((at) => {
          const name = nameIn(at.value, "actions");
          return name ? { at, message: `${hook.key.text} runs ${shown(name)}.` } : [];
        }),
      ),
  },
  {
    id: "ASV-RUN-021",
    severity: "warning",
    summary: "A hook counts on a number that may be None",
    reason: "A hook can run before a variable has its default, and arithmetic on `None` fails.",
    cure: "Earlier in the same hook, set the variable under `if @variables.NAME is None:`.",
    failing: withHook(INCREMENT, COUNTER),
    passing: withHook(`${under("if @variables.count is None:", RESET)}\n${INCREMENT}`, COUNTER),
    check: (script) => {
      const numbers = script.variables.filter((variable) => ["number", "integer"].includes(typeOf(variable) ?? ""));
      const names = new Set(numbers.map(({ key }) => key.text));
      return each(listHooks(script), (hook) => uncheckedCounts(hook, names));
    },
  },
]);

function listConditionals({ nodes }: Script): (Node & { kind: "conditional" })[] {
  return nodes.filter((node) => node.kind === "conditional");
}

function uncheckedCounts(hook: Entry, numbers: ReadonlySet<string>): Flag[] {
  const checked = new Set<string | null>();
  const flags: Flag[] = [];
  for (const node of withDescendants(hook)) {
    if (node.kind === "conditional") {
      for (const test of withOperands(node.value)) {
        const [left, right] = test.operands;
        if (isOperation(test, "is", "==") && isConstant(right, "None")) checked.add(nameIn(left, "variables"));
      }
    }
    const name = counterIn(node);
    if (name !== null && numbers.has(name) && !checked.has(name)) {
      flags.push({ at: node, message: `${shown(name)} is counted on before any check that it is not None.` });
    }
  }
  return flags;
}

/** The `x` of `set @variables.x = @variables.x + 1`. */
function counterIn(node: Node): string | null {
  if (node.kind !== "set" || !isOperation(node.value, "+", "-")) return null;
  const name = nameIn(node.variable, "variables");
  const [left, right] = node.value?.operands ?? [];
  return nameIn(left, "variables") === name && right?.kind === "number" ? name : null;
}
