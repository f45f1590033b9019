import { parseJsonc } from "@/lib/documents/jsonc";
import { childOf, type Node, positionOf } from "@/lib/documents/tree";
import { memoize } from "@/lib/model/base/collections";
import { isRecord } from "@/lib/model/base/json";
import type { TextFile } from "@/lib/model/scanning/disk";

/** Why the host ignores a whole settings file. */
export interface SettingsFault {
  line: number;
  column: number;
  /** A clause, which quotes no value. */
  cause: string;
}

type Shape = [expected: string, fits: (value: unknown) => boolean, keys: string[]];

const MODES: unknown[] = [
  "default",
  "manual",
  "acceptEdits",
  "auto",
  "dontAsk",
  "bypassPermissions",
  "plan",
  "delegate",
];

/** Only keys whose type is long settled. The host passes over keys that it does not know, and so does this. */
const SHAPES: readonly Shape[] = [
  ["a whole number, 1 or more", (value) => Number.isInteger(value) && Number(value) >= 1, ["cleanupPeriodDays"]],
  ["text", (value) => typeof value === "string", ["model", "agent", "apiKeyHelper", "language", "outputStyle"]],
  [
    "true or false",
    (value) => typeof value === "boolean",
    [
      "alwaysThinkingEnabled",
      "autoMemoryEnabled",
      "disableAllHooks",
      "enableAllProjectMcpServers",
      "includeCoAuthoredBy",
      "respectGitignore",
      "spinnerTipsEnabled",
    ],
  ],
  ["an object", isRecord, ["permissions", "env", "hooks", "enabledPlugins", "sandbox", "statusLine"]],
  [
    "a list",
    Array.isArray,
    [
      "permissions.allow",
      "permissions.ask",
      "permissions.deny",
      "permissions.additionalDirectories",
      "availableModels",
      "disabledMcpjsonServers",
      "enabledMcpjsonServers",
    ],
  ],
  ["a permission mode, such as acceptEdits or plan", (value) => MODES.includes(value), ["permissions.defaultMode"]],
];

/** Null for a file that the host takes, and for an empty one. */
export const findSettingsFault = memoize(({ path, text }: TextFile): SettingsFault | null => {
  if (text.trim() === "") return null;
  const { tree, fault } = parseJsonc({ path, text, syntax: "json", isPrivate: false });
  if (fault) return { ...positionOf(fault.at), cause: `it is not valid JSON (${fault.cause})` };
  if (tree.kind !== "map") return { ...positionOf(tree), cause: "it must hold one object" };
  for (const [expected, fits, keys] of SHAPES) {
    for (const key of keys) {
      const node = key.split(".").reduce<Node | undefined>((parent, name) => childOf(parent, name), tree);
      if (node && !fits(node.data)) return { ...positionOf(node), cause: `${key} must be ${expected}` };
    }
  }
  return null;
});
