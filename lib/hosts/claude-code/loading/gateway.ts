/** What stands between the host and Anthropic's API, and may serve models of any name. */
export interface Gateway {
  /** The names that the variables declare as models. */
  models: ReadonlySet<string>;
  isInUse: boolean;
}

const NAMES_A_MODEL = /^(ANTHROPIC_(\w+_)?MODEL(_OPTION)?|CLAUDE_CODE_SUBAGENT_MODEL)$/;
const ANTHROPICS_OWN = /^https:\/\/api\.anthropic\.com(\/|$)/;

export function readGateway(variables: Readonly<Record<string, unknown>>): Gateway {
  const address = String(variables.ANTHROPIC_BASE_URL ?? "");
  const isInUse = address !== "" && !ANTHROPICS_OWN.test(address);
  const declared = Object.keys(variables).filter((name) =>
    isInUse ? NAMES_A_MODEL.test(name) : name === "ANTHROPIC_CUSTOM_MODEL_OPTION",
  );
  return { isInUse, models: new Set(declared.map((name) => String(variables[name]))) };
}
