import { memoize } from "@/lib/model/base/collections";
import { isRecord } from "@/lib/model/base/json";
import type { Host, ScanContext } from "@/lib/model/scanning/host";
import { enterTarget } from "@/lib/model/scanning/scan-context";

/** The host, with its editor and switches working on each agent from the folder in which it was found. */
export const workInPlace = memoize((host: Host): Host => {
  const { skillRules } = host.editor;
  const editor = { ...wrapMethods(host.editor), ...(skillRules && { skillRules: wrapMethods(skillRules) }) };
  return { ...host, editor, switches: wrapMethods(host.switches) };
});

/** In each role, a method that is about an agent takes it first, and the context later. */
function wrapMethods<Role extends object>(role: Role): Role {
  const wrapped = Object.entries(role).flatMap(([name, method]) => {
    if (typeof method !== "function") return [];
    const call = (agent: unknown, ...rest: unknown[]): unknown =>
      method.call(role, agent, ...rest.map((each) => (isContext(each) ? followAgent(each, agent) : each)));
    return [[name, call]];
  });
  return { ...role, ...Object.fromEntries(wrapped) };
}

function isContext(value: unknown): value is ScanContext {
  return isRecord(value) && "nestedTargets" in value;
}

function followAgent(context: ScanContext, agent: unknown): ScanContext {
  const target = isRecord(agent) && context.nestedTargets?.get(String(agent.id));
  return target ? enterTarget(context, target) : context;
}
