/** The `auth` key's value, which runs on over the lines that are indented further than the key. */
const AUTH = /(?<=^([ \t]*)(?:- )?auth:).*(?:\n(?:\1[ \t].*)?$)*/gm;

/** Without a remote agent's credentials, and with every line where it was. */
export function hideSecrets(text: string): string {
  if (!text.includes("agent_card_")) return text;
  return text.replace(AUTH, (value) => ` (hidden)${value.replace(/[^\n]/g, "")}`);
}
