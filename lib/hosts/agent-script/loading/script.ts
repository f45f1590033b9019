import { memoize } from "@/lib/model/base/collections";
import type { Position } from "@/lib/model/base/text";
import type { TextFile } from "@/lib/model/scanning/disk";
import { createLocator } from "../parsing/lines";
import { parse } from "../parsing/parse";
import type { Entry, Expression, Node, Tree } from "../parsing/tree";
import { entriesOf, entryOf, isEntry, valuesOf, withOperands } from "../parsing/walk";
import { type Block, readBlocks } from "./blocks";
import { textIn } from "./prose-text";

export const SERVICE_AGENT = "AgentforceServiceAgent";
export const EMPLOYEE_AGENT = "AgentforceEmployeeAgent";

const HAND_OFF_CHANNELS = ["messaging", "voice", "web"];
const SAMPLE_DOMAINS = ["@example.com", "@company.com", "@company.salesforce.com", "@yourorg.com"];

/** A key whose text is not empty. */
export interface Setting {
  entry: Entry;
  text: string;
}

interface Connection {
  entry: Entry;
  channel: string;
  routeType: Setting | null;
  routeName: Setting | null;
  message: Setting | null;
}

/** A file's tree, and what its parts mean to Agentforce. */
export interface Script extends Tree {
  file: TextFile;
  locate(offset: number): Position;
  /** False for `agentfabric`, which shares the syntax and has other blocks. */
  isAgentforce: boolean;
  sections: Entry[];
  config: Entry | undefined;
  identifier: Setting | null;
  type: Setting | null;
  user: Setting | null;
  kind: "service" | "employee" | "other";
  variables: Entry[];
  /** Of every channel. */
  connections: Connection[];
  blocks: Block[];
  /** Every expression and operand, with its line. */
  uses: { expression: Expression; node: Node }[];
}

export const readScript = memoize((file: TextFile): Script => {
  const tree = parse(file.text);
  const sections = tree.top.filter(isEntry);
  const named = (key: string): Entry[] => sections.filter((section) => section.key.text === key);
  const setting = (parent: Entry | undefined, key: string): Setting | null => readSetting(tree, parent, key);

  const config = named("config").at(-1);
  const type = setting(config, "agent_type");
  const user = setting(named("access").at(-1), "default_agent_user") ?? setting(config, "default_agent_user");
  return {
    ...tree,
    file,
    locate: createLocator(file.text),
    isAgentforce: !readHeader(tree).some((comment) => /^@dialect\s*:\s*agentfabric/i.test(comment)),
    sections,
    config,
    identifier: setting(config, "developer_name") ?? setting(config, "agent_name"),
    type,
    user,
    kind: inferKind(type, user),
    variables: named("variables").flatMap(entriesOf),
    connections: named("connection").map((entry) => ({
      entry,
      channel: entry.name?.text.toLowerCase() ?? "",
      routeType: setting(entry, "outbound_route_type"),
      routeName: setting(entry, "outbound_route_name"),
      message: setting(entry, "escalation_message"),
    })),
    blocks: readBlocks(file.text, sections),
    uses: tree.nodes.flatMap((node) =>
      valuesOf(node)
        .flatMap(withOperands)
        .map((expression) => ({ expression, node })),
    ),
  };
});

export function readSetting({ text: source }: Tree, parent: Entry | undefined, key: string): Setting | null {
  const entry = entryOf(parent, key);
  const text = textIn(source, entry).trim();
  return entry && text !== "" ? { entry, text } : null;
}

export function findHandOffs(script: Script): Connection[] {
  return script.connections.filter(({ channel }) => HAND_OFF_CHANNELS.includes(channel));
}

export function hasPlaceholder(text: string): boolean {
  return text.includes("{{") && text.includes("}}");
}

export function isSampleUser(user: string): boolean {
  return SAMPLE_DOMAINS.some((domain) => user.toLowerCase().endsWith(domain));
}

function readHeader({ comments, nodes, text }: Tree): string[] {
  const end = nodes[0]?.start ?? text.length;
  return comments.filter((comment) => comment.start < end).map((comment) => comment.text);
}

function inferKind(type: Setting | null, user: Setting | null): Script["kind"] {
  if (!type) return user ? "service" : "other";
  if (type.text.toLowerCase() === SERVICE_AGENT.toLowerCase()) return "service";
  return type.text.toLowerCase() === EMPLOYEE_AGENT.toLowerCase() ? "employee" : "other";
}
