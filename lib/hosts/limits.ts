import type { Definition } from "@/lib/model/agents/agent";
import type { Limit } from "@/lib/model/scanning/host";

/** Those of an agent's fields that are named, by themselves or with the value that makes them count. */
export function listLimitFields({ fields }: Definition, named: readonly string[]): Limit[] {
  return fields
    .filter(({ name, value }) => named.includes(name) || named.includes(`${name}: ${value}`))
    .map(({ name, value }) => ({ label: /^\w+$/.test(value) ? `${name}: ${value}` : name, value }));
}
