import { itemsOf, memberOf } from "@/lib/documents/tree";
import { removeChildren, replaceSpot } from "@/lib/documents/tree-edit";
import { memoize } from "@/lib/model/base/collections";
import type { Edit } from "@/lib/model/changes/edit";
import type { Switches } from "@/lib/model/scanning/host-switches";
import { disablement } from "../editor/removals";
import { type Located, locate } from "../editor/target";
import { isEditable } from "../layout/documents";
import { readSetup } from "../layout/setup";
import { isSlim } from "../loading/resolved";
import { PLUGIN, PROTECTED_AGENTS } from "../slim/catalog";
import { strongestMember } from "../slim/config";

const readSetupOnce = memoize(readSetup);

export const switches: Switches = {
  whyFixed({ id }, context): string | null {
    const setup = readSetupOnce(context);
    const agent = setup?.roster.agents.find((each) => setup.ids.get(each) === id);
    if (agent?.kind === "slim-seat") return "A seat of the council has no switch of its own.";
    const isProtected = agent && isSlim(agent) && PROTECTED_AGENTS.has(agent.name);
    return isProtected ? `${PLUGIN} protects ${agent.name}: listing it in disabled_agents does nothing.` : null;
  },
  turnOff: (agent, context) => disablement(locate(agent, context)),
  turnOn(agent, context): Edit[] {
    const located = locate(agent, context);
    return [...clearFields(located), ...clearPluginList(located)];
  },
};

function clearFields({ agent }: Located): Edit[] {
  return agent.entries
    .filter(({ document }) => isEditable(document))
    .flatMap(({ node }) => {
      const thrown = ["disable", "disabled"].flatMap((key) => memberOf(node, key) ?? []);
      const on = thrown.filter((member) => member.node.data === true);
      return on.length > 0 ? removeChildren(node, on) : [];
    });
}

function clearPluginList({ agent, setup }: Located): Edit[] {
  const list = isSlim(agent) ? strongestMember(setup.slim.accepted, "disabled_agents")?.node : undefined;
  const named = itemsOf(list).filter(({ data }) => data === agent.name);
  if (!list || named.length === 0) return [];
  return list.kind === "list" ? removeChildren(list, named) : [replaceSpot(list, "[]")];
}
