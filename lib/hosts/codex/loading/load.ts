import { childOf, mapNode, memberOf } from "@/lib/documents/tree";
import { readText } from "@/lib/hosts/kit/fields";
import type { Homes } from "@/lib/hosts/kit/homes";
import type { Fault } from "@/lib/hosts/kit/reading";
import type { Survey } from "@/lib/hosts/kit/survey";
import { groupBy } from "@/lib/model/base/collections";
import { type Layer, listLayers } from "../layout/layers";
import { readLayer } from "./layer";
import type { CodexAgent } from "./role";

const NO_DESCRIPTION: Fault = { message: "It has no description, and overrides no agent that has one. Add one." };
const UNTRUSTED: Fault = {
  message: "You have not trusted this project. Start Codex here, and trust it.",
  severity: "warning",
};

export function load(homes: Homes, survey: Survey): CodexAgent[] {
  const { target } = survey.context;
  const layers = listLayers(homes, survey);
  // Only the layers of one session build on each other. A named folder may hold many projects.
  const stacks = homes.isWhole ? [layers] : layers.map((layer) => [layer]);
  const agents = stacks.flatMap((stack) => loadStack(stack, survey));
  const byRole = groupBy(agents, ({ role }) => role?.file.path);
  return agents
    .filter(({ file }) => target.kind !== "file" || file.path === target.path)
    .map((agent) => {
      const sharers = agent.role ? (byRole.get(agent.role.file.path) ?? []).filter((other) => other !== agent) : [];
      const editNote = sharers[0] && `${sharers[0].name} in ${sharers[0].home.path} runs with the same instructions.`;
      return { ...agent, listingLine: spellListing(agent), isRoleShared: sharers.length > 0, editNote };
    });
}

/** `layers` are weakest first, and the agents strongest first. */
function loadStack(layers: readonly Layer[], survey: Survey): CodexAgent[] {
  const switchedOffBecause = explainSwitch(layers);
  const inForce = new Map<string | null, CodexAgent>();
  const byLayer = layers.map((layer) => {
    const firsts = new Map<string | null, CodexAgent>();
    const agents = readLayer(layer, survey).map((own): CodexAgent => {
      if (own.faults.length > 0) return own;
      const merged = inherit(own, inForce.get(own.name));
      const first = firsts.get(own.name) ?? merged;
      firsts.set(own.name, first);
      if (merged.description === "") return { ...merged, faults: [NO_DESCRIPTION] };
      if (first.description === "")
        return { ...merged, faults: [{ message: `${first.file.path} takes its name first. Rename or remove one.` }] };
      return { ...merged, switchedOffBecause, faults: layer.isTrusted ? [] : [UNTRUSTED] };
    });
    for (const [name, agent] of firsts) if (layer.isTrusted && agent.description !== "") inForce.set(name, agent);
    return agents;
  });
  return byLayer.reverse().flat();
}

/** What an agent leaves out comes from the namesake that it overrides. Two files are never merged. */
function inherit(own: CodexAgent, weaker: CodexAgent | undefined): CodexAgent {
  if (!weaker || !own.fields) return own;
  const inherited = ["description", "nickname_candidates"].flatMap((key) => memberOf(weaker.fields, key) ?? []);
  return {
    ...own,
    ...(!own.role && { role: weaker.role, body: weaker.body }),
    description: own.description || weaker.description,
    fields: mapNode(own.fields, [...inherited, ...own.fields.members]),
  };
}

function explainSwitch(layers: readonly Layer[]): string | undefined {
  const [strongest] = layers
    .filter(({ isTrusted }) => isTrusted)
    .flatMap(({ config }) => childOf(childOf(config?.tree, "agents"), "enabled") ?? [])
    .reverse();
  return strongest?.data === false ? `[agents] has enabled = false in ${strongest.source.path}.` : undefined;
}

function spellListing({ name, description, role }: CodexAgent): string {
  const [model, effort] = ["model", "model_reasoning_effort"].map((key) => readText(role?.tree ?? null, key));
  const both = `model is set to \`${model}\` and its reasoning effort is set to \`${effort}\`. These settings`;
  const one = `${model ? "model" : "reasoning effort"} is set to \`${model || effort}\` and`;
  const fixed = model || effort ? `\n- This role's ${model && effort ? both : one} cannot be changed.` : "";
  return `${name}: {\n${description}${fixed}\n}`;
}
