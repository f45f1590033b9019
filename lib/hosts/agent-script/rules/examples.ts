/** The rules' examples: one small valid agent, with lines added at some place. */

export const SERVICE = 'agent_type: "AgentforceServiceAgent"\ndefault_agent_user: "desk@acme.test"';
export const EMPLOYEE = 'agent_type: "AgentforceEmployeeAgent"';
export const IDENTITY = 'developer_name: "Desk"\ndescription: "Answers questions"';
export const COUNTER = "count: mutable number = 0";

interface Parts {
  identity?: string;
  kind?: string;
  system?: string;
  variables?: string;
  /** The lines of the `start_agent`. */
  block?: string;
  /** Further top-level blocks. */
  more?: string;
}

export function under(header: string, ...lines: string[]): string {
  return `${header}\n${lines.join("\n").replace(/^(?=.)/gm, "  ")}`;
}

export function agent({ identity = IDENTITY, kind = EMPLOYEE, system, variables, block, more }: Parts = {}): string {
  const sections = [
    under("config:", identity, kind),
    under("system:", system ?? 'instructions: "Be brief."'),
    variables && under("variables:", variables),
    under("start_agent main:", block ?? 'description: "Greets the caller"'),
    more,
  ];
  return `${sections.filter(Boolean).join("\n")}\n`;
}

export function subagent(name: string, description: string = "Tracks parcels"): string {
  return under(`subagent ${name}:`, `description: "${description}"`);
}

export function withConfig(line: string): string {
  return agent({ kind: `${EMPLOYEE}\n${line}` });
}

export function withWelcome(value: string): string {
  return agent({ system: under("messages:", `welcome: ${value}`, 'error: "Sorry."'), variables: COUNTER });
}

export function withInstructions(lines: string, variables?: string): string {
  return agent({ variables, block: under("reasoning:", under("instructions: ->", lines)) });
}

export function withHook(lines: string, variables?: string): string {
  return agent({ variables, block: under("before_reasoning:", lines) });
}

export function withBinding(header: string, ...lines: string[]): string {
  const binding = lines.length > 0 ? under(header, ...lines) : header;
  return agent({ variables: COUNTER, block: offering(binding), more: subagent("parcels") });
}

export function withConnection(lines: string, parts: Parts = {}): string {
  return agent({ kind: SERVICE, ...parts, more: under("connection messaging:", lines) });
}

export function route(name: string = "flow://To_Queue", type: string = "OmniChannelFlow"): string {
  return `outbound_route_type: "${type}"\noutbound_route_name: "${name}"\nescalation_message: "One moment."`;
}

export function offering(...bindings: string[]): string {
  return under("reasoning:", under("actions:", ...bindings));
}

interface ActionParts {
  name?: string;
  target?: string;
  outputs?: string;
  /** Further lines of the definition. */
  lines?: string;
}

/** An `actions:` list that defines one action. */
export function action({ name = "find", target = "flow://Find", outputs, lines }: ActionParts = {}): string {
  const definition = [`target: "${target}"`, lines, under("outputs:", outputs ?? "state: string")];
  return under("actions:", under(`${name}:`, definition.filter(Boolean).join("\n")));
}

/** An agent that defines an action, and then uses it in the lines of `use`. */
export function withAction(parts: ActionParts, use?: string, variables?: string): string {
  return agent({ variables, block: use ? `${action(parts)}\n${use}` : action(parts) });
}
