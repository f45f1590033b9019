import path from "node:path";
import { hashText } from "@/lib/hosts/identity";
import type { Agent } from "@/lib/model/agents/agent";
import type { Finding } from "@/lib/model/agents/finding";
import { displayPath } from "@/lib/model/base/paths";
import type { Scan } from "@/lib/model/scanning/scan";

/** Spellings for a ledger that are the same on a teammate's machine, where the folders have other names. */
export interface Portable {
  path(agent: Agent): string;
  findingKey(agent: Agent, finding: Finding): string;
}

export function spellPortably(roots: Scan["roots"], home: string | null): Portable {
  const findBase = (agent: Agent): string | null => roots.find((root) => root.path === agent.root)?.base ?? null;
  return {
    path(agent): string {
      const base = findBase(agent);
      return base ? path.relative(base, agent.path).replaceAll(path.sep, "/") : displayPath(agent.path, home);
    },
    findingKey(agent, { rule, message }): string {
      const withoutBase = message.replaceAll(findBase(agent) ?? agent.root, "");
      return `${rule}#${hashText(withoutBase.replaceAll(home ?? "", "")).slice(0, 8)}`;
    },
  };
}
