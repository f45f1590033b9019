import { z } from "zod";
import { childOf, type Member, memberOf, membersOf, type Node, type Spot } from "@/lib/documents/tree";
import { memoize } from "@/lib/model/base/collections";
import type { Document } from "../layout/documents";
import { colorSchema, permissionMapSchema } from "../loading/faults";
import { holdsReference } from "../parsing/references";

/** Any one of these makes the plugin discard the whole file. */
export interface SchemaFault {
  at: Spot;
  /** A clause. */
  cause: string;
  /** For a key that the plugin does not know. */
  unknown: { map: Node; member: Member; known: string[] } | null;
}

type Schemas = Record<"file" | "agent" | "wrapper", z.ZodObject>;

function buildSchemas(): Schemas {
  const text = z.string().min(1);
  const names = z.array(z.string());
  const nameOrNames = z.union([z.string(), names]);
  const map = z.record(z.string(), z.unknown());
  const chain = z.array(z.union([z.string(), z.object({ id: z.string(), variant: z.string().optional() })])).min(1);
  const prompts = { description: text, prompt: text, orchestratorPrompt: text };
  const agent = z.strictObject({
    ...prompts,
    model: z.union([z.string(), chain]),
    inheritModelFrom: z.enum(["session", "orchestrator"]),
    variant: z.string(),
    temperature: z.number().min(0).max(2),
    options: map,
    color: colorSchema(),
    permission: permissionMapSchema(),
    displayName: text,
    skills: names,
    mcps: names,
    skills_add: names,
    skills_remove: names,
    skills_include_local: z.boolean(),
  });
  const wrapper = z.strictObject({
    ...prompts,
    args: names,
    env: z.record(z.string(), z.string()),
    cwd: text,
    wrapperModel: z.string().regex(/^[^/\s]+\/\S+$/),
    timeoutMs: z.int().min(0),
    permissionMode: z.enum(["ask", "allow", "reject"]),
  });
  const file = z.object({
    agents: map,
    preset: z.string(),
    presets: z.record(z.string(), map),
    acpAgents: map,
    council: z.object({ presets: z.record(z.string(), map), default_preset: z.string().optional() }),
    setDefaultAgent: z.boolean(),
    fallback: map,
    disabled_agents: nameOrNames,
    disabled_mcps: nameOrNames,
    disabled_tools: nameOrNames,
    disabled_skills: nameOrNames,
  });
  return { file: file.partial(), agent: agent.partial(), wrapper: wrapper.partial().extend({ command: text }) };
}

let schemas: Schemas | undefined;

/** A preset's agents stand in it directly, or under `agents`. */
export function agentMapsOf(preset: Node | undefined): Node[] {
  const nested = childOf(preset, "agents");
  return [preset, nested?.kind === "map" ? nested : undefined].filter((map) => map !== undefined);
}

export function isPresetKeyword({ key, node }: Member): boolean {
  return (key === "extends" && typeof node.data === "string") || (key === "agents" && node.kind === "map");
}

export const schemaFaultsOf = memoize(({ tree }: Document): SchemaFault[] => {
  if (!tree) return [];
  schemas ??= buildSchemas();
  const { file, agent, wrapper } = schemas;
  const inPresets = membersOf(childOf(tree, "presets"))
    .flatMap((preset) => agentMapsOf(preset.node).flatMap(membersOf))
    .filter((member) => !isPresetKeyword(member));
  return [
    ...check(tree, file, []),
    ...[...membersOf(childOf(tree, "agents")), ...inPresets].flatMap(({ key, node }) => check(node, agent, [key])),
    ...membersOf(childOf(tree, "acpAgents")).flatMap(({ key, node }) => check(node, wrapper, [key])),
  ];
});

function check(node: Node, schema: z.ZodObject, owner: string[]): SchemaFault[] {
  return (schema.safeParse(node.data).error?.issues ?? []).flatMap((issue): SchemaFault[] => {
    if (issue.code === "unrecognized_keys") {
      return issue.keys
        .flatMap((key) => memberOf(node, key) ?? [])
        .map((member) => ({
          at: member,
          cause: `"${member.key}" is not a key that "${owner.join(".")}" may have`,
          unknown: { map: node, member, known: Object.keys(schema.shape) },
        }));
    }
    const keys = issue.path.map(String);
    const at = keys.reduce((outer, key) => childOf(outer, key) ?? outer, node);
    if (holdsReference(at.written)) return [];
    return [{ at, cause: `"${[...owner, ...keys].join(".")}" is not valid (${issue.message})`, unknown: null }];
  });
}
