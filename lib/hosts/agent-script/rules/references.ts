import { nameIn } from "../parsing/walk";
import { each, scriptRules } from "./checks";
import { offering, withAction } from "./examples";
import { shown } from "./queries";
import { suggestion } from "./suggestion";

/** What the compiler rejects, and the catalog has no rule for. */
export const referenceRules = scriptRules("Structure", [
  {
    id: "undefined-action",
    severity: "blocking",
    topic: "reference",
    summary: "A binding offers an action that its block does not define",
    reason: "The compiler rejects the reference. An action that another block defines does not count.",
    cure: "Correct the name, or define the action under the block's own `actions:`.",
    failing: withAction({}, offering("look_up: @actions.search")),
    passing: withAction({}, offering("look_up: @actions.find")),
    check: ({ blocks, isAgentforce }) =>
      each(isAgentforce ? blocks.filter(({ bindings }) => bindings.length > 0) : [], (block) => {
        const defined = new Set(block.actionsByName.keys());
        return block.bindings.flatMap(({ entry, action }) => {
          const name = nameIn(entry.value, "actions");
          if (action || name === null) return [];
          const message = `${shown(block.name)} defines no action ${shown(name)}.${suggestion(name, defined)}`;
          return { at: entry.value ?? entry, message };
        });
      }),
  },
]);
